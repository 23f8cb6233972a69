"""The most widely covered issues, and the negative news."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import Connection

from storage.filters import Filters
from storage.reports.clippings import Clipping
from storage.stories.reading import top_stories
from storage.stories.summaries import summarize_stories
from workers.reports.coverage import Tally, tally, without_passing

MOST_ISSUES = 5
_SENTENCES = 2
_SURE = 0.7


@dataclass(frozen=True, slots=True)
class Issue:
    headline: str
    url: str | None
    summary: str
    tally: Tally
    sources: int
    first_day: date
    last_day: date


def top_issues(connection: Connection, filters: Filters, clippings: Sequence[Clipping]) -> list[Issue]:
    stories = top_stories(connection, without_passing(filters), MOST_ISSUES)
    summaries = summarize_stories(connection, stories, _SENTENCES)
    issues = []
    for story in stories:
        members = [one for one in clippings if one.story_id == story.id]
        if dates := [one.dated_at.date() for one in members if not one.passing]:
            summary = " ".join(sentence.text for sentence in summaries[story.id])
            counted = tally(replace(filters, story=story.id), members)
            issues.append(
                Issue(
                    story.headline,
                    story.lead.url,
                    summary,
                    counted,
                    len(story.sources),
                    min(dates),
                    max(dates),
                )
            )
    return issues


def negative_stories(clippings: Sequence[Clipping]) -> list[list[Clipping]]:
    """The negative articles by story: the largest and surest story first, led by its surest article."""
    stories = defaultdict(list)
    negative = (one for one in clippings if one.tone == "negatif" and not one.passing)
    for one in sorted(negative, key=lambda one: -(one.tone_confidence or 0)):
        stories[one.story_id or -one.id].append(one)
    return sorted(stories.values(), key=lambda story: -sum(one.tone_confidence or 0 for one in story))


def is_sure(clipping: Clipping) -> bool:
    """Whether its tone is safe to put before a reader without a warning."""
    return (clipping.tone_confidence or 0) >= _SURE
