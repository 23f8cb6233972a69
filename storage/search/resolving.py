"""Turns the query and the filters by name into one query of index terms."""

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


def resolve(connection: Connection, filters: Filters) -> Query | None:
    """What the full-text index must find. Names are looked up now, so do not keep it for later."""

    def look_up(leaf: QueryTerm | Field) -> QueryTerm:
        if isinstance(leaf, QueryTerm):
            return replace(leaf, in_title=True) if filters.headline else leaf
        if leaf.name == "places":
            return _in_regions([leaf.value])
        return _names(connection, NAMED if leaf.name == "entities" else SPEAKER, [leaf.value])

    subjects: list[Query] = []
    if words := split_query(filters.query)[0]:
        subjects.append(map_leaves(words, look_up))
    if filters.entities:
        subjects.append(_names(connection, NAMED, filters.entities))
    parts = list(subjects)
    prominent = [about for subject in subjects if (about := _about(subject)) != subject]
    if filters.about:
        parts += prominent
    if filters.passing:
        parts += [Not(about) for about in prominent] or [NOTHING]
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


def _about(query: Query) -> Query:
    """The query, with each word and name that it wants required to be a subject of the article."""
    if isinstance(query, AllOf | AnyOf):
        return replace(query, parts=tuple(map(_about, query.parts)))
    if not isinstance(query, QueryTerm) or query.spellings[0].startswith((SPEAKER, REGION)):
        return query
    as_subject = QueryTerm(tuple(map(about_spelling, query.spellings)))
    if query.spellings[0].startswith(NAMED):
        return as_subject
    # Until an article's names have been looked for, nothing shows that it mentions a word only in passing.
    return AnyOf((as_subject, AllOf((query, Not(QueryTerm((HAS_NAMES,)))))))
