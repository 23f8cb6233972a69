"""Analysed articles as flat rows, a few hundred at a time."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, and_, select

from storage.database import Database
from storage.filters import Filters, time_zone
from storage.search.conditions import matching
from storage.tables.articles import articles, bodies, reference_summaries
from storage.tables.results import methods, summaries

COLUMNS = (
    *("id", "url", "source", "region", "title", "published_at", "modified_at", "author", "section", "tags"),
    *(
        "content",
        "teaser_reason",
        "text",
        "summary",
        "topic",
        "confidence",
        "story_id",
        "label",
        "references",
    ),
    *("method", "model_version"),
)
_CHUNK = 500


def rows(database: Database, filters: Filters) -> Iterator[dict[str, Any]]:
    """In the order stored. No transaction stays open while the caller writes, however slow that is."""
    zone, after = time_zone(filters.zone), 0
    while True:
        with database.read() as connection:
            chunk = _chunk(connection, filters, after)
        if not chunk:
            return
        for row in chunk:
            yield row | {
                name: row[name] and row[name].astimezone(zone) for name in ("published_at", "modified_at")
            }
        after = chunk[-1]["id"]


def _chunk(connection: Connection, filters: Filters, after: int) -> list[dict[str, Any]]:
    current = and_(
        summaries.c.article_id == articles.c.id, summaries.c.method_id == articles.c.summary_method_id
    )
    statement = (
        select(
            *(articles.c[name] for name in COLUMNS if name in articles.c),
            *bodies.c["text", "sentences"],
            summaries.c.text.label("summary"),
            methods.c.name.label("method"),
            methods.c.model_version,
        )
        .select_from(articles.join(bodies).join(summaries, current).join(methods))
        .where(articles.c.id > after, *matching(connection, filters))
        .order_by(articles.c.id)
        .limit(_CHUNK)
    )
    found = connection.execute(statement).mappings().all()
    its_references = select(reference_summaries).where(
        reference_summaries.c.article_id.in_([row["id"] for row in found])
    )
    texts, picks = defaultdict(list), defaultdict(list)
    for reference in connection.execute(its_references.order_by(*reference_summaries.primary_key)):
        if reference.text:
            texts[reference.article_id].append(reference.text)
        if reference.picks is not None:
            picks[reference.article_id].append(reference.picks)
    return [{**row, "references": texts[row["id"]], "extractive": picks.get(row["id"])} for row in found]
