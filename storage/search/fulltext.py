"""A query as SQL, for each database's full-text index."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Subquery,
    Text,
    and_,
    cast,
    exists,
    func,
    literal,
    not_,
    or_,
    select,
)

from storage.search.query import NOTHING, AllOf, AnyOf, Not, Query, as_term, leaves
from storage.search.spellings import QueryTerm
from storage.search.terms import DIVIDER
from storage.tables.search import texts, words


class FullTextIndex(ABC):
    is_ordered: bool  # whether it can give the newest matches without finding all of them
    padding: int  # the least length of an article's stored terms
    terms: ColumnElement[str]  # an article's terms, decompressed
    position: Callable[..., ColumnElement[int]]  # of a string in a text, or 0

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def contains(self, query: Query, key: ColumnElement[int]) -> ColumnElement[bool]:
        """Whether the article with this key matches. It reads that article's terms, and not the index."""
        # With OFFSET 0 the terms are decompressed once, however many words are looked for.
        its_terms = select(self.terms.label("terms")).where(texts.c.key == key)
        unpacked = its_terms.correlate_except(texts).offset(0).subquery()
        return exists().select_from(unpacked).where(_check(query, partial(self.position, unpacked.c.terms)))

    @abstractmethod
    def look_up(self, query: Query) -> tuple[Select[int], ColumnElement[int]]:
        """Select the matching keys through the index. Also returns the key's column, for conditions."""

    @abstractmethod
    def joinable(self, keys: Select[int], *, in_order: bool) -> tuple[Subquery, ColumnElement[int]]:
        """`look_up`'s statement as a subquery that runs once, and the expression to join it by."""

    def needs_check(self, query: Query) -> bool:
        """Whether `look_up` may give too much, so that `contains` must confirm each key."""
        return any(leaf.in_title for leaf, _ in leaves(query))


class _SQLiteIndex(FullTextIndex):
    is_ordered, padding = True, 0
    terms, position = func.decompress(texts.c.terms, type_=Text), func.instr

    def look_up(self, query: Query) -> tuple[Select[int], ColumnElement[int]]:
        key = words.c.rowid
        return select(key.label("key")).where(words.c.search_words.match(_fts5(query))), key

    def joinable(self, keys: Select[int], *, in_order: bool) -> tuple[Subquery, ColumnElement[int]]:
        matches = keys.subquery()
        return matches, matches.c.key + 0  # "+ 0" stops SQLite from searching again for each joined row


class _PostgreSQLIndex(FullTextIndex):
    is_ordered = False
    padding = 2048  # values of this size are stored outside their row, which keeps the scan of keys quick
    terms, position = texts.c.terms + "", func.strpos

    def look_up(self, query: Query) -> tuple[Select[int], ColumnElement[int]]:
        wanted = func.tsqueryin(
            func.textout(literal(_tsquery(query, _lexemes(self.connection, query)), Text))
        )
        key = texts.c.key + 0  # "+ 0" stops the planner from walking the primary key and parsing every text
        return select(key.label("key")).where(func.search_vector(texts.c.terms).bool_op("@@")(wanted)), key

    def joinable(self, keys: Select[int], *, in_order: bool) -> tuple[Subquery, ColumnElement[int]]:
        # Sorting before the join means that only enough rows to fill a page are joined and checked.
        matches = (keys.order_by(keys.selected_columns.key.desc()) if in_order else keys).offset(0).subquery()
        return matches, matches.c.key

    def needs_check(self, query: Query) -> bool:
        """The index stores no word positions, because PostgreSQL would keep only 256 for each word."""
        return bool(_phrases(query)) or super().needs_check(query)


def index_of(connection: Connection) -> FullTextIndex:
    return _SQLiteIndex(connection) if connection.dialect.name == "sqlite" else _PostgreSQLIndex(connection)


def _phrases(query: Query) -> list[str]:
    return [spelling for leaf, _ in leaves(query) for spelling in _shortest(leaf) if " " in spelling]


def _shortest(leaf: QueryTerm) -> list[str]:
    """The spellings that contain no other: whatever has `anak anak` is found by `anak` already."""
    return [
        spelling
        for spelling in leaf.spellings
        if not any(other != spelling and f" {other} " in f" {spelling} " for other in leaf.spellings)
    ]


def _check(query: Query, find: Callable[[str], ColumnElement[int]]) -> ColumnElement[bool]:
    """`find` gives the position of a string in the article's terms, or 0."""
    if isinstance(query, Not):
        return not_(_check(query.part, find))
    if isinstance(query, AllOf | AnyOf):
        return (and_ if isinstance(query, AllOf) else or_)(*(_check(part, find) for part in query.parts))
    leaf = as_term(query)
    positions = (find(f" {spelling} ") for spelling in _shortest(leaf))
    return or_(*(one.between(1, find(f" {DIVIDER} ")) if leaf.in_title else one > 0 for one in positions))


def _looked_up(leaf: QueryTerm, excluded: bool) -> list[str]:
    """An index cannot tell the headline from the body, so it must not exclude by a headline's word."""
    return _shortest(NOTHING if excluded and leaf.in_title else leaf)


def _fts5(query: Query, excluded: bool = False) -> str:
    if isinstance(query, AnyOf):
        return "(" + " OR ".join(_fts5(part, excluded) for part in query.parts) + ")"
    if not isinstance(query, AllOf | Not):
        return "(" + " OR ".join(f'"{spelling}"' for spelling in _looked_up(as_term(query), excluded)) + ")"
    parts = query.parts if isinstance(query, AllOf) else (query,)
    wanted = " AND ".join(_fts5(part, excluded) for part in parts if not isinstance(part, Not))
    unwanted = "".join(f" NOT {_fts5(part.part, not excluded)}" for part in parts if isinstance(part, Not))
    return f"(({wanted or DIVIDER}){unwanted})"


def _lexemes(connection: Connection, query: Query) -> dict[str, str]:
    """What PostgreSQL's index holds for each phrase: its words, and a code for each pair of neighbours."""
    phrases = _phrases(query)
    vectors = select(*(cast(func.search_vector(phrase), Text) for phrase in phrases))
    return dict(zip(phrases, connection.execute(vectors).one(), strict=True)) if phrases else {}


def _tsquery(query: Query, lexemes: Mapping[str, str], excluded: bool = False) -> str:
    """May match too much: a wanted phrase becomes its lexemes, and an excluded one is ignored."""
    if isinstance(query, Not):
        return f"('{DIVIDER}' & !{_tsquery(query.part, lexemes, not excluded)})"
    if isinstance(query, AllOf | AnyOf):
        join = " & " if isinstance(query, AllOf) else " | "
        return "(" + join.join(_tsquery(part, lexemes, excluded) for part in query.parts) + ")"
    spellings = ("__" if excluded and " " in one else one for one in _looked_up(as_term(query), excluded))
    return "(" + " | ".join(lexemes.get(one, f"'{one}'").replace(" ", " & ") for one in spellings) + ")"
