"""Analysed articles as flat rows, a few hundred at a time."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, select

from ringkas.text.cleaning import clean
from storage.database.connection import Database
from storage.filters import Filters, time_zone
from storage.results.kinds import KINDS
from storage.search.selection import matching_ids
from storage.tables.articles import articles, bodies, reference_summaries
from storage.tables.base import in_zone

_ORDER = (
    "id", "url", "source", "region", "title", "published_at", "modified_at", "author", "section", "tags",
    "content", "teaser_reason", "text", "summary", "topic", "confidence", "story_id", "label", "references",
)  # fmt: skip
# Other result fields follow, so that no column moves when a kind of result is added.
COLUMNS = tuple(
    dict.fromkeys((*_ORDER, *(name for kind in KINDS for name in kind.export_fields), "clean_text"))
)
_CHUNK = 500


def rows(database: Database, filters: Filters) -> Iterator[dict[str, Any]]:
    """In the order stored. No transaction stays open while the caller writes, however slow that is."""
    zone = time_zone(filters.zone)
    with database.read() as connection:
        ids = array("q", sorted(connection.scalars(matching_ids(connection, filters))))
    for start in range(0, len(ids), _CHUNK):
        with database.read() as connection:
            chunk = _chunk(connection, list(ids[start : start + _CHUNK]), filters)
        yield from (in_zone(row, zone) for row in chunk)


def _chunk(connection: Connection, ids: list[int], filters: Filters) -> list[dict[str, Any]]:
    results = [kind.export(connection, ids, filters) for kind in KINDS]
    statement = (
        select(*(articles.c[name] for name in COLUMNS if name in articles.c), *bodies.c["text", "sentences"])
        .join_from(articles, bodies)
        .where(articles.c.id.in_(ids), articles.c.analysed_at.is_not(None))
        .order_by(articles.c.id)
    )
    found: list[dict[str, Any]] = [
        dict.fromkeys(COLUMNS) | row._asdict() for row in connection.execute(statement)
    ]
    for row in found:
        row["clean_text"] = clean(row["text"], row["title"])
        for by_article in results:
            row |= by_article.get(row["id"], {})
    its_references = select(reference_summaries).where(reference_summaries.c.article_id.in_(ids))
    texts, picks = defaultdict(list), defaultdict(list)
    for reference in connection.execute(its_references.order_by(*reference_summaries.primary_key)):
        if reference.text:
            texts[reference.article_id].append(reference.text)
        if reference.picks is not None:
            picks[reference.article_id].append(reference.picks)
    return [{**row, "references": texts[row["id"]], "extractive": picks.get(row["id"])} for row in found]
