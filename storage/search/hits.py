"""A page of the articles that match."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import islice

from sqlalchemy import Connection, select

from ringkas.errors import InputError
from ringkas.text.cleaning import clean
from storage.filters import Filters, time_zone
from storage.names.entities import named
from storage.names.mentions import entities_in
from storage.results.summary import select_shown_summary
from storage.search.folding import fold_stories
from storage.search.highlights import Marks, find_excerpt, find_matches, marks_of
from storage.search.paging import by_relevance, by_time, read_cursor
from storage.search.query import is_match, parse
from storage.search.resolving import sought_names, sought_terms
from storage.search.selection import ArticleSelection
from storage.search.shown import HEADING, Heading
from storage.search.spellings import QueryTerm, any_phrase
from storage.tables.articles import articles, bodies
from storage.tables.base import in_zone
from storage.tables.search import entries

ORDERS = ("time", "relevance")
MAX_LIMIT = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class Hit(Heading):
    """Marks say where the query's words are; `highlights.segments` cuts a text by them."""

    summary: str
    method: str  # of the summary
    others: int = 0  # when folded: the other matches in its story
    title_marks: Marks = ()
    summary_marks: Marks = ()
    excerpt: str | None = None  # the body's sentence with a word or name that is in neither title nor summary
    excerpt_marks: Marks = ()


@dataclass(frozen=True, slots=True)
class SearchPage:
    hits: tuple[Hit, ...]
    next: str | None  # the cursor of the next page, if there is one
    order: str  # "time" also where relevance was asked for with no words to rank by
    window: int | None  # with too many matches to rank at once: the size of the groups ranked, newest first


def search(
    connection: Connection,
    filters: Filters,
    *,
    order: str = "time",
    limit: int = 20,
    cursor: str | None = None,
    fold: bool = False,
) -> SearchPage:
    """Newest or most relevant first. `fold` gives one hit a story. Raises InputError for a bad argument."""
    if order not in ORDERS:
        raise InputError(
            "unknown order {order!r}; choose from {choices}", order=order, choices=", ".join(ORDERS)
        )
    if not 1 <= limit <= MAX_LIMIT:
        raise InputError(
            "limit must be from 1 to {most}, not {limit}; export gives every match",
            most=MAX_LIMIT,
            limit=limit,
        )
    selection = ArticleSelection.of(connection, filters)
    words = sought_terms(connection, filters)
    order = order if words else "time"
    after = read_cursor(cursor, order) if cursor else None
    size = (limit + 1) * (3 if fold else 1)
    places = by_time(selection, after, size) if order == "time" else by_relevance(selection, words, after)
    kept = fold_stories(selection, places, size) if fold else ((place, 0) for place in places)
    found = list(islice(kept, limit + 1))
    hits = _load(connection, filters, {place.key: others for place, others in found[:limit]})
    return SearchPage(
        tuple(_marked(connection, hits, filters) if words else hits),
        found[limit - 1][0].cursor() if len(found) > limit else None,
        order,
        found[0][0].window if found else None,
    )


def load_hits(connection: Connection, filters: Filters, ids: Collection[int]) -> dict[int, Hit]:
    """These articles as a search with these filters would show them, by id."""
    keys = connection.scalars(select(entries.c.key).where(entries.c.article_id.in_(ids)))
    hits = _load(connection, filters, dict.fromkeys(keys, 0))
    shown = _marked(connection, hits, filters) if sought_terms(connection, filters) else hits
    return {hit.id: hit for hit in shown}


def _load(connection: Connection, filters: Filters, others_by_key: dict[int, int]) -> list[Hit]:
    statement = (
        select_shown_summary(filters.method)
        .add_columns(entries.c.key, *HEADING)
        .join(entries, entries.c.article_id == articles.c.id)
        .where(entries.c.key.in_(others_by_key))
    )
    zone = time_zone(filters.zone)
    rows = (in_zone(row, zone) for row in connection.execute(statement).mappings())
    by_key = {row.pop("key"): row for row in rows}
    return [Hit(**by_key[key], others=others) for key, others in others_by_key.items() if key in by_key]


def _marked(connection: Connection, hits: list[Hit], filters: Filters) -> list[Hit]:
    """Where title and summary do not show why an article matches, a sentence of its body does."""
    query, names = filters.query, _written_names(connection, hits, filters)
    parsed, by_id, unexplained = parse(query), {}, {}
    for hit in hits:
        in_title, in_summary = (find_matches(text, query, names[hit.id]) for text in (hit.title, hit.summary))
        by_id[hit.id] = replace(hit, title_marks=marks_of(in_title), summary_marks=marks_of(in_summary))
        seen = {words for *_, words in in_title + in_summary}
        if not (
            seen and seen.issuperset(names[hit.id]) and (not parsed or is_match(parsed, seen.__contains__))
        ):
            unexplained[hit.id] = seen
    texts = select(*bodies.c["article_id", "text"]).where(bodies.c.article_id.in_(unexplained))
    for article_id, text in connection.execute(texts) if unexplained else ():
        hit = by_id[article_id]
        excerpt, marks = find_excerpt(clean(text, hit.title), query, unexplained[hit.id], names[hit.id])
        by_id[hit.id] = replace(hit, excerpt=excerpt, excerpt_marks=marks)
    return list(by_id.values())


def _written_names(connection: Connection, hits: list[Hit], filters: Filters) -> dict[int, list[QueryTerm]]:
    """The entities that are asked for, as each article spells them."""
    typed = sought_names(filters)
    wanted = set(named(connection, *typed).values()) if typed else set()
    found = entities_in(connection, [hit.id for hit in hits]) if wanted else {}
    return {
        hit.id: [any_phrase(one.forms) for one in found.get(hit.id, ()) if one.id in wanted] for hit in hits
    }
