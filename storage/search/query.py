"""Parses a search query into a tree. Stray quotes, brackets and operators are ignored."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from ringkas.errors import InputError
from storage.search.spellings import QueryTerm, is_known_derivation, read_words

MAX_WORDS = 64
MAX_DEPTH = 5

_QUOTES = '"“”„«»'
_OPENING = re.compile(r"\s*([A-Z][a-z-]+)\s+[a-z]")
_PIECE = re.compile(
    rf"-?[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?|-?\(|\)|(?:-?(?i:rp)\.? (?=\d))?[^\s(){_QUOTES}]+"
)
_DASH = re.compile(r"(?<![^\s(])[–—−](?=\S)")  # as phones and word processors write a minus
_OPERATORS = {"OR": "OR", "ATAU": "OR", "|": "OR", "NOT": "NOT", "AND": "AND", "DAN": "AND"}


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Query", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Query", ...]


@dataclass(frozen=True, slots=True)
class Not:
    part: "Query"


Query = QueryTerm | AllOf | AnyOf | Not
NOTHING = QueryTerm(("__",))  # no article has this term


@lru_cache(maxsize=256)
def parse(text: str | None) -> Query | None:
    """None for a blank. A query with no word in it, such as `???`, finds nothing."""
    if not text or text.isspace():
        return None
    # Phones capitalise the first word, so "Kenaikan harga" must not be read as a name.
    if (opening := _OPENING.match(text)) and is_known_derivation(opening[1].lower()):
        text = opening[0].lower() + text[opening.end() :]
    query = _group(iter(_PIECE.findall(_DASH.sub("-", text))), depth=0) or NOTHING
    if (count := sum(words.length for words, _ in leaves(query))) > MAX_WORDS:
        raise InputError(
            "the query has {count} words, and the limit is {limit}; shorten it", count=count, limit=MAX_WORDS
        )
    return query


def leaves(query: Query, wanted: bool = True) -> Iterator[tuple[QueryTerm, bool]]:
    """Each word or phrase, and whether it is wanted rather than excluded."""
    if isinstance(query, QueryTerm):
        yield query, wanted
    elif isinstance(query, Not):
        yield from leaves(query.part, not wanted)
    else:
        for part in query.parts:
            yield from leaves(part, wanted)


def sought(query: Query | None) -> list[QueryTerm]:
    """What highlights and relevance look for."""
    return list(dict.fromkeys(words for words, wanted in leaves(query) if wanted)) if query else []


def is_match(query: Query, has: Callable[[QueryTerm], bool]) -> bool:
    """Evaluate the query for one text. `has` says whether a word or phrase is in it."""
    if isinstance(query, QueryTerm):
        return has(query)
    if isinstance(query, Not):
        return not is_match(query.part, has)
    return (all if isinstance(query, AllOf) else any)(is_match(part, has) for part in query.parts)


def _group(pieces: Iterator[str], depth: int) -> Query | None:
    """Parse up to the closing bracket. OR binds tighter than the implicit AND, as in web search."""
    if depth > MAX_DEPTH:
        raise InputError("the query's brackets are nested more than {limit} deep", limit=MAX_DEPTH)
    choices: list[list[Query]] = []
    joined = negated = False
    for piece in pieces:
        if piece == ")" and depth:
            break
        if operator := _OPERATORS.get(piece):
            joined, negated = joined or operator == "OR", negated or operator == "NOT"
            continue
        bare = piece.removeprefix("-")
        part = _group(pieces, depth + 1) if bare == "(" else _words(bare)
        if part is None:
            continue
        if negated or bare != piece:
            part = part.part if isinstance(part, Not) else Not(part)
        if joined and choices:
            choices[-1].append(part)
        else:
            choices.append([part])
        joined = negated = False
    parts = _without_fillers(
        [AnyOf(tuple(dict.fromkeys(some))) if len(some) > 1 else some[0] for some in choices]
    )
    return AllOf(tuple(parts)) if len(parts) > 1 else next(iter(parts), None)


def _words(piece: str) -> QueryTerm | None:
    return read_words(piece, quoted=piece.startswith(tuple(_QUOTES)))


def _without_fillers(parts: list[Query]) -> list[Query]:
    """Drop unquoted stop words, unless nothing else is asked for."""
    kept = [part for part in parts if not (isinstance(part, QueryTerm) and part.filler)]
    return parts if all(isinstance(part, Not) for part in kept) else kept
