"""The fields that a search hit and an article's details share."""

from dataclasses import dataclass, fields
from datetime import datetime

from storage.tables.articles import articles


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
    tone: str | None  # the model's
    tone_confidence: float | None
    tone_label: str | None  # a person's tone

    @property
    def shown_topic(self) -> str | None:
        """The topic that filters and counts go by."""
        return self.label or self.topic

    @property
    def shown_tone(self) -> str | None:
        return self.tone_label or self.tone


HEADING = articles.c[tuple(field.name for field in fields(Heading))]
