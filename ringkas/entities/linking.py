"""Joins the mentions of an article that name the same thing."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ringkas.entities.entity import HEADLINE, Mention
from ringkas.entities.keys import abbreviates
from ringkas.entities.regions import abroad, find_regions
from ringkas.entities.spellings import Group, align_headline, make_group, pool
from ringkas.entities.tagger import Tagged
from ringkas.text.frequencies import is_common_word

# What stands between a name and another name for the same thing.
_DEFINES = re.compile(r" ?\( ?|/| atau ")
_NICKNAMES = re.compile(
    r",? -?(?:alias|atau|(?:atau )?(?:yang )?(?:\w+ )?(?:disapa|dipanggil)"
    r"|(?:sapaan|panggilan) (?:akrab|karib)) "
)
_INSIDE = re.compile(r".+ \((\w+)\) (?:RI|Indonesia)")
_TICKER = re.compile(r"[A-Z]{4}")
_ENDS = (".", '"', "”", ":", ")")
# Words that a short name leaves out.
_GENERIC = frozenset({"partai", "bank", "group", "grup", "fc", "cf", "ac", "as", "the", "real", "indonesia"})
_PLACE_TYPES = frozenset(
    {"kota", "kabupaten", "provinsi", "kecamatan", "kelurahan", "desa", "pulau", "gunung"}
)
# A short name joins a full one if the tagger gives the full one's kind at least this share.
_COULD_BE = 0.02


def link(tagged: Sequence[Tagged], texts: Sequence[str]) -> list[Group]:
    """The groups, in order of first mention. `texts` are the sentences, with the headline last."""
    likely, doubtful = pool(tagged)
    align_headline(likely, texts[HEADLINE])
    # A spelling that the article defines takes its meaning from there, and not from the list of short forms.
    defined = _join_definitions(tagged, texts, likely, doubtful)
    by_key: dict[tuple[str, str], Group] = {}
    for group in likely.values():
        if (
            defined
            and (full := defined.get((group.kind, group.words)))
            and full is not group
            and full.mentions
        ):
            _merge(full, group)
        elif group.mentions and (known := by_key.setdefault((group.kind, group.key), group)) is not group:
            if known.name.isupper() or (len(group.name) > len(known.name) and not group.name.isupper()):
                known.name, known.words = group.name, group.words
            _merge(known, group)
    _join_short_names(list(by_key.values()), doubtful, texts)
    groups = [group for group in by_key.values() if group.mentions]
    for group in groups:
        group.mentions.sort()
    return sorted(groups, key=lambda group: group.mentions[0])


def _merge(group: Group, other: Group) -> None:
    group.mentions += other.mentions
    other.mentions = []


def _join_definitions(
    tagged: Sequence[Tagged],
    texts: Sequence[str],
    likely: dict[str, Group],
    doubtful: dict[str, list[Tagged]],
) -> dict[tuple[str, tuple[str, ...]], Group]:
    """Join `Kejaksaan Agung (Kejagung)` and `Saifullah Yusuf alias Gus Ipul`.

    Returns the full name's group by the kind and words of each short form, for other spellings of that form.
    """
    defined: dict[tuple[str, tuple[str, ...]], Group] = {}
    for name, group in likely.items():
        if "(" in name and (inside := _INSIDE.fullmatch(name)):
            defined[group.kind, (inside[1].lower(),)] = group
    for (first, _), (second, _) in pairwise(tagged):
        if first.sentence != second.sentence or second.start - first.end > 30:
            continue
        text = texts[first.sentence]
        defines = _DEFINES.fullmatch(text, first.end, second.start)
        if not defines and not _NICKNAMES.fullmatch(text, first.end, second.start):
            continue
        written, longer = sorted((first.text, second.text), key=len)
        full = likely.get(longer)
        short = make_group(doubtful[written]) if written in doubtful else likely.get(written)
        if not full or not short or short is full or not full.mentions:
            continue
        if full.kind == short.kind == "person":
            # Brackets also hold the actor of a role, and a slash stands between partners.
            is_nickname = len(short.words) == 1 or short.words[0] in (
                "gus",
                "cak",
                "bang",
                "kang",
                "bung",
                "mbak",
            )
            is_same = not defines or (defines[0] != "/" and second.text == written and is_nickname)
            is_same = is_same and (text[first.end : second.start] != " atau " or " " in longer)
        else:
            is_ticker = "Tbk" in full.name and _TICKER.fullmatch(short.name)
            is_same = bool(defines and (is_ticker or abbreviates(short.name, full.name)))
        if is_same:
            _merge(full, short)
            doubtful.pop(written, None)
            defined[short.kind, short.words] = full
    return defined


def _join_short_names(
    groups: Sequence[Group], doubtful: dict[str, list[Tagged]], texts: Sequence[str]
) -> None:
    """Join `Harli` to `Harli Siregar`, and `Golkar` to `Partai Golkar`, if no other name fits as well."""
    holders: dict[str, list[Group]] = {}
    for group in groups:
        if len(group.words) > 1:
            for word in dict.fromkeys(group.words):
                holders.setdefault(word, []).append(group)
    shorts = [group for group in groups if len(holders.get(group.words[-1], ())) > (len(group.words) > 1)]
    shorts.sort(key=lambda group: -len(group.words))
    shorts += filter(None, [make_group(items) for name, items in doubtful.items() if name.lower() in holders])
    for short in shorts:
        fitting = [
            full for full in holders.get(short.words[-1], ()) if full.mentions and _is_short_for(short, full)
        ]
        if len(fitting) > 1:
            # With two brothers in the article, the surname is the first one's only until the second is named.
            fitting = [full for full in fitting if max(short.mentions) > _first_in_body(full)]
        if len(fitting) == 1:
            [full] = fitting
            if full.kind == "person" and _has_stray_words(full, short, texts):
                full.name, full.key, full.words = short.name, short.key, short.words
            _merge(full, short)
    people = [group for group in groups if group.kind == "person" and group.mentions]
    for person in people[1:]:
        _join_nickname(person, people, texts)


def _has_stray_words(full: Group, short: Group, texts: Sequence[str]) -> bool:
    """Whether capitals misled the tagger, in a heading (`Marc Marquez Sempurna`) or at a lost full stop."""
    if len(short.words) == 1 or len(short.mentions) <= len(full.mentions):
        return False
    last = full.name.rpartition(" ")[2]
    is_everyday = is_common_word(last) and last.lower() not in short.words
    return is_everyday or not any(texts[one.sentence].endswith(_ENDS) for one in full.mentions)


def _join_nickname(nickname: Group, people: Sequence[Group], texts: Sequence[str]) -> None:
    """`Pria yang akrab disapa Toni itu` is the one person named before whose name holds those letters."""
    first = _first_in_body(nickname)
    if texts[first.sentence].endswith((" disapa ", " dipanggil "), 0, first.start):
        earlier = [person for person in people if person.mentions and _first_in_body(person) < first]
        letters = re.compile(".*?".join(map(re.escape, nickname.words[-1][:6])))
        fitting = [person for person in earlier if letters.search(person.key)] or earlier
        if len(fitting) == 1:
            _merge(fitting[0], nickname)


def _first_in_body(group: Group) -> Mention:
    return min([mention for mention in group.mentions if mention.sentence >= 0] or group.mentions)


def _is_short_for(short: Group, full: Group) -> bool:
    left_out = [word for word in full.words if word not in short.words]
    if not left_out or not all(word in full.words for word in short.words):
        return False
    if full.kind == "person":
        # `Prabowo` is known to be Prabowo Subianto, and so is not a Reza Prabowo who is named later.
        is_another = " " in short.key and not {*short.key.split()} <= {*full.key.split(), *full.words}
        if is_another and short.kind == "person" and _first_in_body(short) < _first_in_body(full):
            return False
        return short.scores[0] > _COULD_BE * sum(short.scores)
    if full.kind == "place":
        return (
            short.kind == "place"
            and len(left_out) == 1
            and full.words[0] in _PLACE_TYPES.intersection(left_out)
        )
    if short.scores[1] <= _COULD_BE * sum(short.scores):
        return False
    # `Pertamina` is not short for Pertamina Patra Niaga, nor for the team Jakarta Pertamina Enduro.
    rest = " ".join(word for word in left_out if word not in _GENERIC)
    if rest and not (full.name.startswith(("Pers", "PS")) and find_regions(rest)):
        return False
    is_region = short.name in abroad() or short.name == "Indonesia" or find_regions(short.name)
    return not (short.kind == "place" and is_region)
