"""Every article that matches, with what a report says of it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, and_, case, func, select

from ringkas.errors import InputError
from storage.database.bulk import among
from storage.filters import Filters, time_zone
from storage.results.summary import select_shown_summary
from storage.search.conditions import SHOWN_TONE, SHOWN_TOPIC
from storage.search.selection import matching_ids
from storage.tables.articles import articles
from storage.tables.tone import tones

MAX_ARTICLES = 50_000

_CONFIDENCE = case((articles.c.tone_label.is_(None), articles.c.tone_confidence), else_=1.0)
_ITS_TONE = and_(
    tones.c.article_id == articles.c.id,
    tones.c.method_id == articles.c.tone_method_id,
    tones.c.tone == SHOWN_TONE,  # the model's sentence does not explain a tone that a person changed
)


@dataclass(frozen=True, slots=True)
class Clipping:
    id: int
    title: str | None
    url: str | None
    source: str
    dated_at: datetime
    story_id: int | None
    topic: str | None
    summary: str
    tone: str | None
    tone_confidence: float | None  # 1 for a correction
    evidence: str | None  # the sentence that decided the tone
    passing: bool  # it only mentions what was searched for


def load_clippings(connection: Connection, filters: Filters, about: Filters | None) -> list[Clipping]:
    """Newest first. Those that `about` does not match are marked as passing mentions."""
    ids = connection.scalars(matching_ids(connection, filters).limit(MAX_ARTICLES + 1)).all()
    if len(ids) > MAX_ARTICLES:
        raise InputError(
            "a report covers at most {limit:,} articles; choose a shorter period or a narrower query",
            limit=MAX_ARTICLES,
        )
    main = set(connection.scalars(matching_ids(connection, about)) if about else ids)
    statement = (
        select_shown_summary(filters.method)
        .outerjoin(tones, _ITS_TONE)
        .add_columns(*articles.c["id", "title", "url", "source", "dated_at", "story_id"])
        .add_columns(SHOWN_TOPIC, SHOWN_TONE, _CONFIDENCE, tones.c.evidence)
        .where(among(articles.c.id))
        .order_by(articles.c.dated_at.desc(), articles.c.id.desc())
    )
    zone = time_zone(filters.zone)
    return [
        Clipping(
            id,
            title,
            url,
            source,
            at.astimezone(zone),
            story,
            topic,
            summary,
            tone,
            sure,
            why,
            id not in main,
        )
        for summary, _, id, title, url, source, at, story, topic, tone, sure, why in connection.execute(
            statement, {"ids": ids}
        )
    ]


def archive_start(connection: Connection) -> datetime | None:
    """The date of the oldest article."""
    oldest: datetime | None = connection.scalar(select(func.min(articles.c.dated_at)))
    return oldest
