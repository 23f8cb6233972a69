"""The fields that a search hit and an article's details share."""

from dataclasses import dataclass, fields
from datetime import datetime

from storage.search.conditions import SHOWN_SECOND_TOPIC, SHOWN_TOPIC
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
    shown_topic: str | None  # the label, or else the model's topic: what pages, filters and counts go by
    second_topic: str | None  # the model's, unless there is a label
    story_id: int | None
    tone: str | None  # the model's
    tone_confidence: float | None
    tone_label: str | None  # a person's tone

    @property
    def shown_tone(self) -> str | None:
        return self.tone_label or self.tone


_DERIVED = {"shown_topic": SHOWN_TOPIC, "second_topic": SHOWN_SECOND_TOPIC}
HEADING = tuple(
    _DERIVED[field.name].label(field.name) if field.name in _DERIVED else articles.c[field.name]
    for field in fields(Heading)
)
