"""Pools the tagger's findings by spelling, since one spelling means one thing within an article."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ringkas.entities.entity import HEADLINE, KINDS, Kind, Mention
from ringkas.entities.keys import full_key, plain_key
from ringkas.entities.tagger import Tagged
from ringkas.entities.titles import bare_name_span, is_office
from ringkas.text.wordlists import word_set

# Capitalised, these still name nothing in particular.
_COMMON_NOUNS = word_set("""
    jalan desa kelurahan kecamatan kabupaten kota provinsi pulau gedung kantor stadion bandara rs rsud pt
    tbk partai dinas badan kementerian lembaga komisi pemerintah pemerintahan pemkot pemkab pemprov pemda
    polres polsek polda universitas bank tim menteri presiden timur barat utara selatan tengah tenggara rt
    rw
""")


@dataclass(slots=True, eq=False)
class Group:
    """Mentions of one thing."""

    name: str
    kind: Kind
    key: str
    words: tuple[str, ...]  # Those of `name`, normalised.
    mentions: list[Mention]
    scores: Sequence[float]  # The tagger's mean probability of each kind, over the mentions of `name`.


def pool(tagged: Sequence[Tagged]) -> tuple[dict[str, Group], dict[str, list[Tagged]]]:
    """A group for each spelling that is likely to be a name, and the occurrences of the other spellings."""
    occurrences: dict[str, list[Tagged]] = {}
    for item in tagged:
        occurrences.setdefault(item[0].text, []).append(item)
    likely: dict[str, Group] = {}
    doubtful = {}
    for written, items in occurrences.items():
        if sum(items[0][1]) < 0.5 and not _is_likely(items):
            doubtful[written] = items
        elif group := make_group(items):
            likely.setdefault(written, group)
    return likely, doubtful


def _is_likely(items: Sequence[Tagged]) -> bool:
    if len(items) == 1:
        return False
    chances = [sum(scores) for _, scores in items]
    return sum(chances) / len(chances) + max(chances) > 1


def make_group(items: Sequence[Tagged]) -> Group | None:
    """The group of one spelling's occurrences, or None if the spelling cannot be a name."""
    mentions, rows = zip(*items, strict=True)
    scores = rows[0] if len(rows) == 1 else [sum(column) / len(rows) for column in zip(*rows, strict=True)]
    kind = KINDS[scores.index(max(scores))]
    start, name, key, words = _describe(mentions[0].text, kind)
    if not words:
        return None
    if name != mentions[0].text:
        mentions = tuple(Mention(n, at + start, at + start + len(name), name) for n, at, _, _ in mentions)
    return Group(name, kind, key, words, list(mentions), scores)


@lru_cache(maxsize=50_000)
def _describe(written: str, kind: Kind) -> tuple[int, str, str, tuple[str, ...]]:
    """Where the name starts in what was tagged, the name, its key, and its words if it is a name at all."""
    start, end = bare_name_span(written) if kind == "person" else (0, len(written))
    name = written[start:end]
    plain = plain_key(name, kind)
    is_name = name != name.lower() and not (" " not in name and is_office(name))
    words = tuple(plain.split()) if is_name and name.lower() not in _COMMON_NOUNS else ()
    return start, name, full_key(name, plain, kind), words


def align_headline(likely: dict[str, Group], headline: str) -> None:
    """Find the body's names in the headline, where the tagger has no capitals to go by.

    Such a name replaces a piece of itself, and a longer run of people: `Stafsus Nadiem Jurist Tan`.
    """
    for written, group in list(likely.items()):
        start = headline.find(written)
        if start < 0 or not group.mentions or group.mentions[0].sentence == HEADLINE:
            continue
        end = start + len(written)
        if headline[start - 1 : start].isalnum() or headline[end : end + 1].isalnum():
            continue
        rivals = [
            other
            for other in likely.values()
            if other.mentions
            and (first := other.mentions[0]).sentence == HEADLINE
            and first.start < end
            and start < first.end
        ]
        is_full_name = len(group.words) > 1
        if (is_full_name or (group.kind != "place" and not rivals)) and all(
            len(other.name) < len(written)
            or (len(other.mentions) == 1 and other.kind == group.kind == "person")
            for other in rivals
        ):
            for other in rivals:
                del other.mentions[0]
            group.mentions.insert(0, Mention(HEADLINE, start, end, written))
