"""Finds the people, organizations and places of an article."""

import re
from collections.abc import Sequence
from functools import cache
from zlib import crc32

from ringkas.entities.entity import DATELINE, Entity, Mention
from ringkas.entities.keys import name_key
from ringkas.entities.linking import link
from ringkas.entities.model import load_model
from ringkas.entities.places import locate
from ringkas.entities.regions import DATA
from ringkas.entities.salience import find_subjects
from ringkas.entities.spellings import Group
from ringkas.entities.tagger import tag
from ringkas.text.document import Document, preprocess

# Raise this when a change to the code changes the results, so that stored ones count as outdated.
_RULES = 2
_DATELINE_PART = re.compile(r"[^, ](?:[^,]*[^, ])?")


def find_entities(text: str | Sequence[str], title: str | None = None) -> list[Entity]:
    """The names in a text, or in a list of sentences taken as already split, in order of first mention."""
    return find_document_entities(preprocess(text, title))


def find_document_entities(document: Document) -> list[Entity]:
    # A sentence with no tokens is boilerplate. The headline comes last, so that its index is `HEADLINE`.
    sentences = [sentence.text if sentence.tokens else "" for sentence in document.sentences]
    headline = document.title.text if document.title else ""
    texts = [*sentences, headline]
    groups = link(tag(sentences, headline, load_model()), texts)
    _add_dateline(groups, document.dateline)
    regions = iter(locate([group for group in groups if group.kind == "place"], texts))
    return [
        Entity(
            group.name,
            group.kind,
            group.key,
            _aliases(group),
            next(regions) if group.kind == "place" else None,
            about,
            round(min(sum(group.scores), 1), 3),
            tuple(group.mentions),
        )
        for group, about in zip(groups, find_subjects(groups, texts), strict=True)
    ]


@cache
def entities_version() -> str:
    """Changes whenever the tagger, the lists of regions and short forms, or the rules do."""
    checksum = _RULES
    for path in sorted(DATA.iterdir()):
        if path.suffix != ".md":
            checksum = crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


def _aliases(group: Group) -> tuple[str, ...]:
    if len(group.mentions) == 1:
        return ()
    forms = {mention.text.lower(): mention.text for mention in group.mentions}
    forms.pop(group.name.lower(), None)
    return tuple(forms.values())


def _add_dateline(groups: list[Group], dateline: str) -> None:
    """A dateline names a place, or a place and its province, and needs no tagger."""
    for part in reversed(list(_DATELINE_PART.finditer(dateline))):
        written = part[0]
        name = written.title() if written.isupper() and len(written) > 3 else written
        key = name_key(name, "place")
        keys = key, f"kota {key}", f"kabupaten {key}"
        same = [group for group in groups if group.key in keys and group.kind == "place"]
        same = [group for group in same if group.key == key] or same
        if len(same) == 1:
            groups.remove(group := same[0])
        else:
            group = Group(name, "place", key, (), [], [0, 0, 1])
        group.mentions.insert(0, Mention(DATELINE, *part.span(), written))
        groups.insert(0, group)
