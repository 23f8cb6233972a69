"""Joins the mentions of an article that name the same thing."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ringkas.entities.entity import KINDS, Kind, Mention
from ringkas.entities.keys import abbreviates, name_key, plain_key
from ringkas.entities.regions import abroad, find_regions
from ringkas.entities.tagger import Tagged

# What stands between a name and another name for the same thing.
_DEFINES = re.compile(r" ?\( ?| atau ")
_NICKNAMES = re.compile(
    r",? (?:alias|atau|(?:atau )?(?:yang )?(?:\w+ )?(?:disapa|dipanggil)"
    r"|(?:sapaan|panggilan) (?:akrab|karib)) "
)
_TICKER = re.compile(r"[A-Z]{4}")
# Words that an organization's short name leaves out.
_GENERIC = frozenset({"partai", "bank", "group", "grup", "fc", "cf", "ac", "as", "the", "real", "indonesia"})
# A name is taken for a person's short name if the tagger gives that at least this probability.
_COULD_BE = 0.05


@dataclass(slots=True)
class Group:
    """Mentions of one thing."""

    name: str
    kind: Kind
    key: str
    mentions: list[Mention]
    scores: list[float]  # The tagger's mean probability of each kind, over the mentions of `name`.


def link(tagged: Sequence[Tagged], texts: Sequence[str]) -> list[Group]:
    """The groups, in order of first mention. `texts` are the sentences, with the headline last."""
    likely, doubtful = _by_spelling(tagged)
    groups = {**doubtful, **likely}
    defined = _join_definitions(tagged, texts, groups, likely)
    by_key: dict[tuple[str, str], Group] = {}
    for group in [*defined, *likely.values()]:
        if group.mentions and (known := by_key.setdefault((group.kind, group.key), group)) is not group:
            _merge(known, group, rename=len(group.name) > len(known.name) and not group.name.isupper())
    named = list(by_key.values())
    _join_short_names(named, doubtful.values())
    named = [group for group in named if group.mentions]
    for group in named:
        group.mentions.sort()
    return sorted(named, key=lambda group: group.mentions[0])


def _by_spelling(tagged: Sequence[Tagged]) -> tuple[dict[str, Group], dict[str, Group]]:
    """The spellings that are likely to be names, and the others. One spelling has one kind in an article."""
    occurrences: dict[str, list[Tagged]] = {}
    for item in tagged:
        occurrences.setdefault(item.mention.text, []).append(item)
    likely, doubtful = {}, {}
    for name, items in occurrences.items():
        if len(items) == 1:
            mentions, scores = [items[0].mention], items[0].scores
            is_likely = sum(scores) > 0.5
        else:
            mentions, rows = map(list, zip(*items, strict=True))
            scores = [sum(column) / len(items) for column in zip(*rows, strict=True)]
            is_likely = sum(scores) + max(map(sum, rows)) > 1
        kind = KINDS[scores.index(max(scores))]
        if is_likely:
            likely[name] = Group(name, kind, name_key(name, kind), mentions, scores)
        else:
            doubtful[name] = Group(name, kind, "", mentions, scores)
    return likely, doubtful


def _merge(group: Group, other: Group, rename: bool = False) -> None:
    if rename:
        group.name = other.name
    group.mentions += other.mentions
    other.mentions = []


def _join_definitions(
    tagged: Sequence[Tagged], texts: Sequence[str], groups: dict[str, Group], likely: dict[str, Group]
) -> list[Group]:
    """Join `Kejaksaan Agung (Kejagung)` and `Saifullah Yusuf alias Gus Ipul`. Returns the joined groups."""
    defined = []
    for (first, _), (second, _) in pairwise(tagged):
        if first.sentence != second.sentence or second.start - first.end > 30:
            continue
        between = texts[first.sentence][first.end : second.start]
        if not (defines := _DEFINES.fullmatch(between)) and not _NICKNAMES.fullmatch(between):
            continue
        short, full = sorted((groups[first.text], groups[second.text]), key=lambda group: len(group.name))
        if short is full or full.name not in likely or not full.mentions:
            continue
        if full.kind == short.kind == "person":
            is_same = between != " atau " or abbreviates(short.name, full.name) or "Gus " in short.name
        else:
            is_ticker = "Tbk" in full.name and _TICKER.fullmatch(short.name)
            is_same = bool(defines and (is_ticker or abbreviates(short.name, full.name)))
        if is_same:
            _merge(full, short)
            defined.append(full)
    return defined


def _join_short_names(named: Sequence[Group], doubtful: Iterable[Group]) -> None:
    """Join `Harli` to `Harli Siregar`, and `Golkar` to `Partai Golkar`, if no other name fits as well."""
    longer: dict[str, list[Group]] = {}
    for group in named:
        if len(words := _words(group.name)) > 1:
            for word in words:
                longer.setdefault(word, []).append(group)
    for short in sorted([*named, *doubtful], key=lambda group: -len(group.name)):
        words = _words(short.name)
        if not short.mentions or not words or words[-1] not in longer:
            continue
        fitting = [
            full
            for full in longer[words[-1]]
            if full is not short and full.mentions and _is_short_for(short, full)
        ]
        if len(fitting) > 1:
            # With a father and son in the article, the surname belongs to neither, until one is named alone.
            fitting = [full for full in fitting if max(short.mentions) > _first_in_body(full)]
        if len(fitting) == 1:
            _merge(fitting[0], short)


def _first_in_body(group: Group) -> Mention:
    return min((mention for mention in group.mentions if mention.sentence >= 0), default=group.mentions[0])


@lru_cache(maxsize=50_000)
def _words(name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(plain_key(name, "organization").split()))


def _is_short_for(short: Group, full: Group) -> bool:
    left_out = [word for word in _words(full.name) if word not in _words(short.name)]
    if len(left_out) + len(_words(short.name)) != len(_words(full.name)):
        return False
    if full.kind == "person":
        # `Prabowo` is known to be Prabowo Subianto, and so is not a Reza Prabowo who is named later.
        is_another = (
            short.kind == "person" and " " in short.key and not {*short.key.split()} <= {*full.key.split()}
        )
        if is_another and _first_in_body(short) < _first_in_body(full):
            return False
        return short.scores[0] > _COULD_BE * sum(short.scores)
    if full.kind == "organization":
        if short.kind == "place" and (
            short.name in abroad() or short.name == "Indonesia" or find_regions(short.name)
        ):
            return False
        # `Pertamina` is not short for Pertamina Patra Niaga, nor for the team Jakarta Pertamina Enduro.
        rest = " ".join(word for word in left_out if word not in _GENERIC)
        is_club = full.name.startswith(("Pers", "PS")) and bool(find_regions(rest))
        return short.scores[1] > _COULD_BE * sum(short.scores) and (not rest or is_club)
    return short.kind == "place" and left_out in (
        ["kota"],
        ["kabupaten"],
        ["provinsi"],
        ["kecamatan"],
        ["desa"],
    )
