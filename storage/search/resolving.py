"""Turns the query and the filters by name into one query of index terms."""

import re
from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import Connection

from storage.filters import Filters, region_codes
from storage.names.entities import names_for
from storage.search.name_terms import HAS_NAMES, NAMED, REGION, SPEAKER, about_spelling
from storage.search.prefixes import Field
from storage.search.query import (
    NOTHING,
    AllOf,
    AnyOf,
    Not,
    Query,
    all_of,
    fields,
    map_leaves,
    parse,
    sought,
    split_query,
)
from storage.search.spellings import QueryTerm

RESOLVED = ("query", "entities", "speakers", "places", "about", "passing", "headline")  # fields of `Filters`
_PLAIN_WORDS = re.compile(r"\s*\w[\w.&'-]*(?:\s+\w[\w.&'-]*)+\s*")


def resolve(connection: Connection, filters: Filters) -> Query | None:
    """What the full-text index must find. Names are looked up now, so do not keep it for later."""

    def look_up(leaf: QueryTerm | Field) -> QueryTerm:
        if isinstance(leaf, QueryTerm):
            return replace(leaf, in_title=True) if filters.headline else leaf
        if leaf.name == "places":
            return _in_regions([leaf.value])
        return _names(connection, NAMED if leaf.name == "entities" else SPEAKER, [leaf.value])

    def as_subject(query: Query) -> Query:
        """With each word and name that it wants required to be a subject of the article."""
        if isinstance(query, AllOf | AnyOf):
            return replace(query, parts=tuple(map(as_subject, query.parts)))
        if isinstance(query, Not) or (isinstance(query, Field) and not query.is_subject):
            return map_leaves(query, look_up)
        return _about(look_up(query))

    words = split_query(filters.query)[0]
    named = [_names(connection, NAMED, filters.entities)] if filters.entities else []
    parts = [*([map_leaves(words, look_up)] if words else []), *named]
    if filters.about or filters.passing:
        subjects = [*([as_subject(words)] if words else []), *map(_about, named)]
        prominent = all_of([one for one in subjects if one not in parts])
        if prominent:
            parts.append(prominent if filters.about else Not(prominent))
        elif filters.passing:
            parts.append(NOTHING)
    if filters.speakers:
        parts.append(_names(connection, SPEAKER, filters.speakers))
    if filters.places:
        parts.append(_in_regions(filters.places))
    return all_of(parts)


def sought_names(filters: Filters) -> list[str]:
    """The entities and speakers that are asked for, as typed."""
    prefixed = (field for field, wanted in fields(parse(filters.query)) if wanted)
    return [
        *filters.entities,
        *filters.speakers,
        *(one.value for one in prefixed if one.name in ("entities", "speakers")),
    ]


def unquoted_names(connection: Connection, queries: Iterable[str | None]) -> list[str]:
    """The queries that are a stored name of several words, which search finds anywhere in an article."""
    several = (one for one in queries if one and _PLAIN_WORDS.fullmatch(one))
    return [one.strip() for one in several if names_for(connection, one)]


def uses_names(filters: Filters) -> bool:
    """Whether the answer depends on the articles' names having been found."""
    prefixed = any(field.name in RESOLVED for field, _ in fields(parse(filters.query)))
    return bool(
        prefixed or filters.entities or filters.speakers or filters.places or filters.about or filters.passing
    )


def sought_terms(connection: Connection, filters: Filters) -> list[QueryTerm]:
    """The words and names by which matches are ranked."""
    return sought(parse(filters.query)) + [_names(connection, NAMED, [one]) for one in sought_names(filters)]


def _names(connection: Connection, mark: str, typed: Iterable[str]) -> QueryTerm:
    return _any_term(f"{mark}{name.id}" for name in names_for(connection, *typed))


def _any_term(terms: Iterable[str]) -> QueryTerm:
    return QueryTerm(tuple(dict.fromkeys(terms)) or NOTHING.spellings)


def _in_regions(places: Iterable[str]) -> QueryTerm:
    return _any_term(REGION + code for place in places for code in region_codes(place))


def _about(term: QueryTerm) -> Query:
    as_subject = QueryTerm(tuple(map(about_spelling, term.spellings)))
    if term.spellings[0].startswith(NAMED):
        return as_subject
    # Until an article's names have been looked for, nothing shows that it mentions a word only in passing.
    return AnyOf((as_subject, AllOf((term, Not(QueryTerm((HAS_NAMES,)))))))
