"""A query as SQL: looked up in either database's index, or checked against one article's terms."""

from collections.abc import Mapping

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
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

from storage.search.query import AllOf, AnyOf, Not, Query, leaves
from storage.search.spellings import QueryTerm
from storage.search.terms import DIVIDER
from storage.tables.search import texts, words


def holds(connection: Connection, query: Query, key: ColumnElement[int]) -> ColumnElement[bool]:
    """Reads the terms of the article with this key: some microseconds, whatever the size of the archive."""
    if connection.dialect.name == "sqlite":
        return exists().where(texts.c.key == key, _check(connection, query, texts.c.terms))
    # OFFSET 0 makes PostgreSQL unpack the terms once, and only for the rows that it is asked about.
    its_terms = select((texts.c.terms + "").label("terms")).where(texts.c.key == key)
    unpacked = its_terms.correlate_except(texts).offset(0).subquery()
    return exists().select_from(unpacked).where(_check(connection, query, unpacked.c.terms))


def look_up(connection: Connection, query: Query) -> tuple[Select[int], ColumnElement[int]]:
    """The keys that the index gives, and their column. Where `needs_check`, some of them do not match."""
    if connection.dialect.name == "sqlite":
        return select(words.c.rowid.label("key")).where(
            words.c.search_words.match(_fts5(query))
        ), words.c.rowid
    connection.execute(select(func.set_config("jit", "off", True)))  # compiling takes longer than searching
    wanted = func.tsqueryin(func.textout(literal(_tsquery(query, _lexemes(connection, query)), Text)))
    key = texts.c.key + 0  # or the planner may walk the primary key, and split every text on its way
    return select(key.label("key")).where(func.search_vector(texts.c.terms).bool_op("@@")(wanted)), key


def needs_check(connection: Connection, query: Query) -> bool:
    """PostgreSQL's index holds no positions: it would keep only 256 for a word, and lose phrases."""
    return connection.dialect.name == "postgresql" and bool(_phrases(query))


def _phrases(query: Query) -> list[str]:
    return [spelling for leaf, _ in leaves(query) for spelling in _shortest(leaf) if " " in spelling]


def _shortest(leaf: QueryTerm) -> list[str]:
    """`anak anak` adds nothing to `anak`."""
    return [
        spelling
        for spelling in leaf.spellings
        if not any(other != spelling and f" {other} " in f" {spelling} " for other in leaf.spellings)
    ]


def _check(connection: Connection, query: Query, terms: ColumnElement[str]) -> ColumnElement[bool]:
    if isinstance(query, QueryTerm):
        find = func.instr if connection.dialect.name == "sqlite" else func.strpos
        return or_(*(find(terms, f" {spelling} ") > 0 for spelling in _shortest(query)))
    if isinstance(query, Not):
        return not_(_check(connection, query.part, terms))
    join = and_ if isinstance(query, AllOf) else or_
    return join(*(_check(connection, part, terms) for part in query.parts))


def _fts5(query: Query) -> str:
    if isinstance(query, QueryTerm):
        return "(" + " OR ".join(f'"{spelling}"' for spelling in _shortest(query)) + ")"
    if isinstance(query, AnyOf):
        return "(" + " OR ".join(map(_fts5, query.parts)) + ")"
    parts = query.parts if isinstance(query, AllOf) else (query,)
    wanted = " AND ".join(_fts5(part) for part in parts if not isinstance(part, Not)) or f'"{DIVIDER}"'
    return f"(({wanted})" + "".join(f" NOT {_fts5(p.part)}" for p in parts if isinstance(p, Not)) + ")"


def _lexemes(connection: Connection, query: Query) -> dict[str, str]:
    """What PostgreSQL's index holds for each phrase: its words, and a code for each pair of neighbours."""
    phrases = _phrases(query)
    vectors = select(*(cast(func.search_vector(phrase), Text) for phrase in phrases))
    return dict(zip(phrases, connection.execute(vectors).one(), strict=True)) if phrases else {}


def _tsquery(query: Query, lexemes: Mapping[str, str], excluded: bool = False) -> str:
    """Matches at least what the query does: a phrase is its lexemes if wanted, and nothing if excluded."""
    if isinstance(query, QueryTerm):
        spellings = ("__" if excluded and " " in spelling else spelling for spelling in _shortest(query))
        return "(" + " | ".join(lexemes.get(one, f"'{one}'").replace(" ", " & ") for one in spellings) + ")"
    if isinstance(query, Not):
        return f"('{DIVIDER}' & !{_tsquery(query.part, lexemes, not excluded)})"
    join = " & " if isinstance(query, AllOf) else " | "
    return "(" + join.join(_tsquery(part, lexemes, excluded) for part in query.parts) + ")"
