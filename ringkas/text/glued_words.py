"""Restores the spaces that scrapers lose around links and italics: `melawanWydad ACdi Piala Dunia`.

Only words that the news does not use are examined. Each is split where a unigram model finds the pieces
likelier than the whole. Costs are negative log probabilities, so the lowest wins.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import filterfalse

from ringkas.text.frequencies import word_costs
from ringkas.text.stemming import is_root, stem
from ringkas.text.stopwords import STOPWORDS

# An unknown word costs this, and more for each letter and for each change of case inside it.
_UNKNOWN, _PER_LETTER, _PER_CASE_CHANGE = 9, 1.7, 5
# A word that the article also has standing alone, and a known word in another case.
_IN_ARTICLE, _OTHER_CASE = 7, 3
# A lost space, in an article that certainly lost another and in one that shows no such damage.
_JOIN_IF_DAMAGED, _JOIN_IF_INTACT = 3, 8
_SECOND_JOIN = 2  # A link that lost the space on one side usually lost the other too.
_MAX_WORD_LENGTH, _MAX_CHUNK_LENGTH = 45, 100
_CACHE_SIZE = 100_000

# Written as part of a word, though the word list has them alone too.
_PREFIXES = frozenset(
    """
    di ke se me mem men meng pe pem pen peng ber ter per non pra pro anti antar pasca multi sub super bio
    detik
    """.split()  # noqa: SIM905
)
_SUFFIXES = frozenset("nya kan an in lah kah pun ku mu wan wati ya".split())  # noqa: SIM905
# Villages are often named in one word that starts with these: `Karangdagangan`, `Gunungsitoli`.
_PLACE_PREFIXES = frozenset("Karang Gunung Tanjung Sumber Kali Taman Pasir Batu".split())  # noqa: SIM905

_PUNCTUATION = '.,:;!?"“”()'
_TWO_LETTERS = re.compile(r"[A-Za-z]{2}")
_ADDRESS = re.compile(r"[@#_=]|://|www\.|\.[a-z]{2,3}/")
_DOMAIN = re.compile(r"\.(?i:com|co|id|net)")
_LETTERS = re.compile(r"[A-Za-z]{4,}")
_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[a-z])")
_BEFORE_CAPITAL = re.compile(r"(?<![A-Za-z])([A-Z]?[a-z]{2,})(?=[A-Z])")
_BESIDE_NUMBER = re.compile(
    r"(?<![A-Za-z\d])[a-z]{3,}(?=\d)(?!2\b|2nya)|\b[A-Z][a-z]{2,}(?=20\d\d)|(?<=\d)[A-Z]?[a-z]{2,}"
)
_AT_PUNCTUATION = re.compile(
    r"(?<=[\w)]{2}[,;])(?=[A-Za-z]{2})|(?<=[a-z]{2},)(?=\d)|(?<=[a-z]{2}:)(?=[A-Za-z][a-z])"
    r"|(?<=,[\"”])(?=[a-z]{3})|(?<=[A-Za-z]{2})(?=\([A-Z\d]|\([a-z]{4})|(?<=[A-Z\d]\))(?=[A-Za-z][a-z])(?!nya)"
    r"|(?<=[a-z]{2})(?=“\w|\"[A-Z])|(?<=\w[\"”])(?=[a-z]{2})(?!nya|at\b)|(?<=\.com)(?=[a-z]{2})"
)

# Chunks that no context would change. Most articles have few others.
_intact: set[str] = set()

Pieces = tuple[str, ...]


def separate_words(text: str, title: str | None = None) -> str:
    """The text with a space in each join. The title's words are evidence of what stands alone."""
    chunks = text.split()
    suspects = [chunk for chunk in filterfalse(_intact.__contains__, chunks) if _is_suspect(chunk)]
    if not suspects:
        return text
    distinct = set(suspects)
    separated = " ".join(map(_split_certain_joins, suspects))
    occurrences = Counter(_LETTERS.findall(separated))
    join_cost = _JOIN_IF_DAMAGED if any(map(_shows_damage, distinct)) else _JOIN_IF_INTACT
    in_title = set(_LETTERS.findall((title or "").lower()))
    alone = {*chunks, *separated.split()}

    def in_article(word: str) -> bool:
        return word in alone or f"{word}," in alone or f"{word}." in alone or word.lower() in in_title

    def best_split(found: re.Match[str]) -> str:
        word = found[0]
        candidates = _candidate_splits(word)
        if not candidates or word.lower() in in_title or _DOMAIN.match(found.string, found.end()):
            return word
        cost, best = min((_split_cost(pieces, join_cost, in_article), pieces) for pieces in candidates)
        if cost >= _cost(word):
            return word
        # A writer repeats `BlackBerry` or `Eurogamer`; a scraper seldom repeats the same join.
        is_brand = word[0].isupper() and occurrences[word] > 1 and not in_article(best[0])
        return (
            word if (is_brand or best[0] in _PLACE_PREFIXES) and best[-1] not in STOPWORDS else " ".join(best)
        )

    def repair(chunk: str) -> str:
        if chunk not in distinct and (chunk in _intact or not _is_suspect(chunk)):
            return chunk
        pieces = _split_certain_joins(chunk).split()
        if len(pieces) == 1:
            pieces = _LETTERS.sub(best_split, chunk).split()
        return chunk if len(pieces) == 1 else " ".join(map(repair, pieces))

    repairs = {chunk: repaired for chunk in distinct if (repaired := repair(chunk)) != chunk}
    if not repairs:
        return text
    while not alone.issuperset(freed := " ".join(repairs.values()).split()):  # More evidence for the rest.
        alone.update(freed)
        repairs = {chunk: " ".join(map(repair, repairs.get(chunk, chunk).split())) for chunk in distinct}
    lines = (line.split(" ") for line in text.split("\n"))
    return "\n".join(" ".join(map(repairs.get, line, line)) for line in lines)


def _is_suspect(chunk: str) -> bool:
    """Whether some context would split this stretch between spaces."""
    if len(chunk) > _MAX_CHUNK_LENGTH:
        return False
    bare = chunk.strip(_PUNCTUATION)
    is_plain = bare in word_costs() or not _TWO_LETTERS.search(bare) or _ADDRESS.search(chunk)
    if not is_plain and (
        _split_certain_joins(chunk) != chunk or any(map(_candidate_splits, _LETTERS.findall(chunk)))
    ):
        return True
    if len(_intact) >= _CACHE_SIZE:
        _intact.clear()
    _intact.add(chunk)
    return False


def _shows_damage(chunk: str) -> bool:
    """A missing space after a comma may be the writer's typo. One between two words is the scraper's."""
    separated = _split_certain_joins(chunk)
    return separated != chunk and separated != _AT_PUNCTUATION.sub(" ", chunk)


@lru_cache(maxsize=4096)
def _split_certain_joins(chunk: str) -> str:
    """Split at punctuation, and where an Indonesian word touches a capital or a number."""
    word = chunk.strip(_PUNCTUATION).replace("-", "")
    if word.isalpha() and (word[1:].islower() or word.isupper()):  # Most chunks: no pattern can match.
        return chunk
    chunk = _BEFORE_CAPITAL.sub(_space_before_capital, _AT_PUNCTUATION.sub(" ", chunk))
    return _BESIDE_NUMBER.sub(_space_beside_number, chunk)


def _space_before_capital(found: re.Match[str]) -> str:
    """`diJakarta` and `MenghadapiWydad` are joins, unlike `iPhone`, `detikOto` and `BukaLapak`."""
    word = found[0]
    whole = _LETTERS.match(found.string, found.start())
    if not whole or whole[0][len(word) :].lower() in _SUFFIXES:  # kepadaNya
        return word
    if word.endswith("detik"):  # dilansirdetikOto
        return f"{word.removesuffix('detik')} detik".lstrip()
    for start in range(len(word)):
        # The capital may belong to a known word: hargaiPhone.
        if any(whole[0][start:end] in word_costs() for end in range(len(word) + 2, len(whole[0]) + 1)):
            return f"{word[:start]} {word[start:]}".lstrip()
    if word.islower():
        is_join = _is_indonesian(word) or len(word) > 4
    else:
        is_derived = stem(word) != word.lower() and word_costs().get(word.lower(), 99) < 12
        is_join = is_derived or (len(word) > 3 and word.lower() in STOPWORDS)
    return f"{word} " if is_join else word


def _space_beside_number(found: re.Match[str]) -> str:
    """`2025dengan` and `sebesar5` are joins, unlike `5kg`, `90an` and `liputan6.com`."""
    word = found[0]
    is_word = _is_indonesian(word) or (len(word) > 5 and word in word_costs())
    if not is_word or word in _SUFFIXES or _DOMAIN.search(found.string, found.end()):
        return word
    if not found.string[: found.start()][-1:].isdigit():
        return f"{word} "
    return f" {word}" if len(word) > 3 or word in STOPWORDS else word


def _is_indonesian(word: str) -> bool:
    word = word.lower()
    return word in STOPWORDS or (len(word) > 2 and word in word_costs() and is_root(stem(word)))


@lru_cache(maxsize=16_384)
def _candidate_splits(word: str) -> tuple[Pieces, ...]:
    """The splits that would beat the whole word in the most favourable article."""
    if len(word) > _MAX_WORD_LENGTH or word.isupper() or _is_word(word):
        return ()
    whole = _cost(word)
    return tuple(
        pieces for pieces in _splits(word) if _split_cost(pieces, _JOIN_IF_DAMAGED, lambda _: True) < whole
    )


def _is_word(word: str) -> bool:
    """Whether the news or the dictionary has it, with or without affixes."""
    known = word_costs()
    if word in known or word.removesuffix("nya").removesuffix("Nya") in known:
        return True
    if not (word.islower() or word.istitle()):
        return False
    return word.lower() in known or word.title() in known or is_root(stem(word))


def _splits(word: str) -> Iterator[Pieces]:
    """Each way to take a known word off the start, the end or both. The rest was the link, and may be new."""
    known = word_costs()
    cuts = range(2, len(word) - 1)
    starts = [
        n for n in cuts if _is_known(word[:n]) and _may_cut(word, n) and word[:n].lower() not in _PREFIXES
    ]
    ends = [n for n in cuts if word[n:] in known and _may_cut(word, n) and word[n:] not in _SUFFIXES]
    for start in (0, *starts):
        for end in (*ends, len(word)):
            link = word[start:end]
            is_affix = link.lower() in (_SUFFIXES if start else _PREFIXES)
            if link != word and len(link) >= (2 if link.isupper() else 3) and not is_affix:
                yield tuple(filter(None, (word[:start], link, word[end:])))


def _is_known(word: str) -> bool:
    """A sentence's first word may be in title case or, on some portals, in capitals."""
    return word in word_costs() or (len(word) > 2 and word.lower() in word_costs())


def _may_cut(word: str, position: int) -> bool:
    """Not inside an acronym, nor between a capital and the rest of its word."""
    before, after = word[position - 2 : position], word[position : position + 2]
    return before[1].islower() or (before.isupper() and not after.isupper())


def _split_cost(pieces: Pieces, join_cost: float, in_article: Callable[[str], bool]) -> float:
    total = join_cost + (len(pieces) - 2) * _SECOND_JOIN
    for piece in pieces:
        cost = _cost(piece)
        total += min(cost, _IN_ARTICLE) if (len(piece) > 3 or piece.isupper()) and in_article(piece) else cost
    return total


@lru_cache(maxsize=16_384)
def _cost(word: str) -> float:
    known = word_costs()
    if word in known:
        return known[word]
    other_case = word.title() if word.islower() else word.lower()
    if other_case in known and len(word) > (4 if word.islower() else 2) and not _CASE_CHANGE.search(word):
        return known[other_case] + _OTHER_CASE
    return _UNKNOWN + _PER_LETTER * len(word) + _PER_CASE_CHANGE * len(_CASE_CHANGE.findall(word))
