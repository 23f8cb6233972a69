"""Parses a search query into a tree. Stray quotes, brackets and operators are ignored."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ringkas.errors import InputError
from storage.search.prefixes import COLUMN_FIELDS, PREFIXES, TITLE, Field, field_named, known_prefix
from storage.search.spellings import QueryTerm, is_capitalised_by_habit, read_words

MAX_WORDS = 64
MAX_DEPTH = 5

_QUOTES = '"“”„«»'
_OPENING = re.compile(r"\s*([A-Z][a-z-]+)\s+(?!atau |or )[a-z][^\s:]*(?:\s|$)")
# In `Prabowo: harga turun` the colon is punctuation, and in `https://` it is part of an address.
_PREFIX = rf"(?P<prefix>-?(?:[A-Za-z_]{{2,}}(?=:[^\s/)])|{'|'.join(PREFIXES)})):"
_PREFIX_END = ": "  # marks a prefix among the pieces, as no word has a space
_PIECE = re.compile(
    rf"{_PREFIX}|-?[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?|-?\(|\)"
    rf"|(?:-?(?i:rp)\.? (?=\d))?[^\s(){_QUOTES}]+"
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


Query = QueryTerm | Field | AllOf | AnyOf | Not
NOTHING = QueryTerm(("__",))  # no article has this term


@lru_cache(maxsize=256)
def parse(text: str | None) -> Query | None:
    """None for a blank. A query with no word in it, such as `???`, finds nothing. Raises InputError."""
    if not text or text.isspace():
        return None
    # Phones capitalise the first word, so "Kenaikan harga" must not be read as a name.
    if (opening := _OPENING.match(text)) and is_capitalised_by_habit(opening[1]):
        text = text[: opening.end(1)].lower() + text[opening.end(1) :]
    query = _group(_pieces(text), 0, None) or NOTHING
    if (
        count := sum(one.length if isinstance(one, QueryTerm) else 1 for one, _ in _leaves(query))
    ) > MAX_WORDS:
        raise InputError(
            "the query has {count} words, and the limit is {limit}; shorten it", count=count, limit=MAX_WORDS
        )
    for part in _required(query):
        if (columns := _column_fields(part)) and len(columns) < len(list(_leaves(part))):
            raise InputError(
                "{prefix}: narrows the whole search, so it cannot share an OR or a bracket with words",
                prefix=columns[0].prefix,
            )
    return query


def split_query(text: str | None) -> tuple[Query | None, list[Query]]:
    """What the full-text index must find, and the parts such as `-topic:olahraga` that are about columns."""
    query = parse(text)
    parts = list(_required(query)) if query else []
    return all_of([part for part in parts if not _column_fields(part)]), list(filter(_column_fields, parts))


def all_of(parts: Sequence[Query]) -> Query | None:
    required = [one for part in parts for one in _required(part)]
    return AllOf(tuple(required)) if len(required) > 1 else next(iter(required), None)


def leaves(query: Query) -> Iterator[tuple[QueryTerm, bool]]:
    """Each word or phrase, and whether it is wanted rather than excluded."""
    return ((leaf, wanted) for leaf, wanted in _leaves(query) if isinstance(leaf, QueryTerm))


def fields(query: Query | None) -> list[tuple[Field, bool]]:
    """Each prefix with its value, and whether it is wanted rather than excluded."""
    return [(leaf, wanted) for leaf, wanted in _leaves(query) if isinstance(leaf, Field)] if query else []


def sought(query: Query | None) -> list[QueryTerm]:
    """What highlights and relevance look for."""
    return list(dict.fromkeys(words for words, wanted in leaves(query) if wanted)) if query else []


def map_leaves(query: Query, change: Callable[[QueryTerm | Field], Query]) -> Query:
    if isinstance(query, Not):
        return Not(map_leaves(query.part, change))
    if isinstance(query, AllOf | AnyOf):
        return replace(query, parts=tuple(map_leaves(part, change) for part in query.parts))
    return change(query)


def is_match(query: Query, has: Callable[[QueryTerm], bool]) -> bool:
    """Whether a text fits the query's words. `has` says whether a word or phrase is in it."""
    if isinstance(query, Not):
        return not is_match(query.part, has)
    if isinstance(query, AllOf | AnyOf):
        return (all if isinstance(query, AllOf) else any)(is_match(part, has) for part in query.parts)
    return isinstance(query, Field) or has(query)


def as_term(leaf: QueryTerm | Field) -> QueryTerm:
    if isinstance(leaf, Field):
        raise TypeError(f"{leaf} must be resolved first")
    return leaf


def _leaves(query: Query, wanted: bool = True) -> Iterator[tuple[QueryTerm | Field, bool]]:
    if isinstance(query, Not):
        yield from _leaves(query.part, not wanted)
    elif isinstance(query, AllOf | AnyOf):
        for part in query.parts:
            yield from _leaves(part, wanted)
    else:
        yield query, wanted


def _required(query: Query) -> Iterator[Query]:
    """The parts that must all match."""
    if isinstance(query, AllOf):
        for part in query.parts:
            yield from _required(part)
    else:
        yield query


def _column_fields(query: Query) -> list[Field]:
    return [field for field, _ in fields(query) if field.name in COLUMN_FIELDS]


def _pieces(text: str) -> Iterator[str]:
    found = _PIECE.finditer(_DASH.sub("-", text).strip())
    pieces = [one["prefix"] + _PREFIX_END if one["prefix"] else one[0] for one in found]
    for n, piece in enumerate(pieces):
        yield "OR" if piece.lower() in ("atau", "or") and 0 < n < len(pieces) - 1 else piece


def _group(pieces: Iterator[str], depth: int, prefix: str | None) -> Query | None:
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
        part = _part(piece, pieces, depth, prefix)
        if part is None:
            continue
        if negated and not piece.startswith("-"):
            part = _negation(part)
        if joined and choices:
            choices[-1].append(part)
        else:
            choices.append([part])
        joined = negated = False
    parts = _without_fillers(
        [AnyOf(tuple(dict.fromkeys(some))) if len(some) > 1 else some[0] for some in choices]
    )
    return AllOf(tuple(parts)) if len(parts) > 1 else next(iter(parts), None)


def _part(piece: str, pieces: Iterator[str], depth: int, prefix: str | None) -> Query | None:
    """A word, phrase or bracket, with any minus and prefix."""
    bare = piece.removeprefix("-")
    if bare == "(":
        part = _group(pieces, depth + 1, prefix)
    elif bare.endswith(_PREFIX_END):
        own = known_prefix(bare.removesuffix(_PREFIX_END))
        value = next(pieces, ")")
        is_missing = value == ")" or value in _OPERATORS or value.endswith(_PREFIX_END)
        if is_missing or not (part := _part(value, pieces, depth, own)):
            raise InputError("{prefix}: needs a value after it", prefix=own)
    elif prefix and PREFIXES[prefix] != TITLE:
        value = bare.strip(_QUOTES).strip()
        part = field_named(prefix, value) if value else None
    else:
        words = read_words(bare, quoted=bare.startswith(tuple(_QUOTES)))
        part = replace(words, in_title=True) if words and prefix else words
    return _negation(part) if part and bare != piece else part


def _negation(part: Query) -> Query:
    return part.part if isinstance(part, Not) else Not(part)


def _without_fillers(parts: list[Query]) -> list[Query]:
    """Drop unquoted stop words, unless no other word is asked for."""
    kept = [part for part in parts if not (isinstance(part, QueryTerm) and part.filler)]
    return parts if all(isinstance(part, Not) or _column_fields(part) for part in kept) else kept
