"""What hits, whole articles and exports show alike."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import datetime, tzinfo
from typing import Any

from sqlalchemy import ColumnElement, and_, func, select

from storage.tables.articles import articles
from storage.tables.results import methods, summaries


@dataclass(frozen=True, slots=True, kw_only=True)
class Heading:
    """An article without its text and summaries, under export's field names, in the user's time zone."""

    id: int
    url: str | None
    source: str
    region: str | None  # None for national news
    title: str | None
    published_at: datetime | None
    dated_at: datetime  # what order and dates go by: published_at, or the time of storing
    author: str | None
    section: str | None
    content: str  # "full" or "teaser"
    teaser_reason: str | None
    topic: str | None  # the model's
    confidence: float | None
    label: str | None  # a person's topic
    story_id: int | None

    @property
    def shown_topic(self) -> str | None:
        """The topic that filters and counts go by."""
        return self.label or self.topic


HEADING = articles.c[tuple(field.name for field in fields(Heading))]


def in_zone(row: Mapping[Any, Any], zone: tzinfo) -> dict[str, Any]:
    return {
        name: value.astimezone(zone) if isinstance(value, datetime) else value for name, value in row.items()
    }


def shown_summary(method: str | None) -> ColumnElement[bool]:
    """Joins an article to its current summary or, if that is not by `method`, to its latest one that is."""
    chosen: ColumnElement[Any] = articles.c.summary_method_id
    if method:
        other, named = summaries.alias(), methods.alias()
        by_method = (
            select(other.c.method_id)
            .join(named, named.c.id == other.c.method_id)
            .where(other.c.article_id == articles.c.id, named.c.name == method)
            .correlate(articles)
        )
        current = by_method.where(other.c.method_id == chosen)
        latest = by_method.order_by(other.c.created_at.desc()).limit(1)
        chosen = func.coalesce(current.scalar_subquery(), latest.scalar_subquery())
    return and_(summaries.c.article_id == articles.c.id, summaries.c.method_id == chosen)
