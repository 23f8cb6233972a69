"""A person's office or occupation, from the words around their name."""

import re
from collections.abc import Sequence

from ringkas.entities.entity import Entity
from ringkas.entities.titles import TITLES, is_office
from ringkas.quotes.cues import TAGS
from ringkas.text.stopwords import STOPWORDS

# Ranks and titles stand between the office and the name: `Kapolres Bogor AKBP Rio`.
_TITLES_BEFORE = re.compile(rf"(?<!Direktur )(?<!Sekretaris )\b{TITLES}$")
_JOINERS = frozenset(
    {"dan", "&", "of", "for", "and", "untuk", "sekaligus", "bidang", "pada", "dari", "asal", "di"}
)
_APPOSITION = re.compile(
    r"(?: \([^()]{1,20}\))?"
    r"(?: ?, (?:selaku |sebagai |seorang |salah satu )?| selaku | yang (?:juga |merupakan )+)"
)
_MAX_WORDS = 24


def find_role(person: Entity, texts: Sequence[str]) -> str | None:
    """The first office that the body gives the person, or else the headline."""
    mentions = sorted(person.occurrences[:5], key=lambda mention: mention.sentence < 0)
    for sentence, start, end, _ in mentions:
        text = texts[sentence]
        if role := role_before(text[max(start - 300, 0) : start]) or _role_after(text, end):
            return role
    return None


def role_before(before: str) -> str | None:
    """The office that ends these words, from the first office in their last run of capitalised words."""
    before = before.rstrip(" ,") + " "
    if titles := _TITLES_BEFORE.search(before, len(before) - 50):
        before = before[: titles.start()]
    words = before.rstrip(" ,").split()[-_MAX_WORDS:]
    first = None
    for n in reversed(range(len(words))):
        word = words[n]
        if word[-1] in '"”:' or (word[-1] == "," and (first == n + 1 or word.islower())):
            break
        if is_office(word):
            first = n
        elif word.islower() and not word.startswith(("ke-", "(")):
            # `kuasa hukum Nadiem` goes on, but in `Menteri dan Budi` or `kepada Budi` the office has ended.
            follows_office = n and is_office(words[n - 1]) and word not in STOPWORDS and word not in TAGS
            joins = word in _JOINERS and n + 1 < len(words) and (first != n + 1 or word == "sekaligus")
            if not (joins or (follows_office and first is None and not word.startswith(("me", "di", "ber")))):
                break
    return None if first is None else " ".join(words[first:])


def _role_after(text: str, end: int) -> str | None:
    """`Setiyo Pramono, General Manager Bandara, ...`"""
    if not (comma := _APPOSITION.match(text, end)):
        return None
    words = text[comma.end() : comma.end() + 200].split()
    if not words or not is_office(words[0].rstrip(",.")):
        return None
    role: list[str] = []
    for word, following in zip(words, [*words[1:], ""], strict=True):
        joins = word in _JOINERS and following[:1].isupper() and word not in ("di", "pada")
        if (
            word.islower()
            and role
            and not joins
            and (word in STOPWORDS or word.startswith(("me", "di", "ber")))
        ):
            break
        role.append(word)
        if word[-1] in ",." and len(word) > 3:
            break
    return " ".join(role).rstrip(",.")
