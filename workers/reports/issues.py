"""The most widely covered issues, and the negative news."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection

from storage.filters import Filters, fold_name
from storage.reports.clippings import Clipping
from storage.stories.affairs import top_affairs
from storage.stories.summaries import summarize_stories
from workers.reports.coverage import tally, without_passing

MOST_ISSUES = 5
_SENTENCES = 2
_SURE = 0.7


@dataclass(frozen=True, slots=True)
class Issue:
    """An affair: related stories, under the headline and summary of the leading one."""

    headline: str
    url: str | None
    summary: str
    story_ids: list[int]
    articles: int
    tones: dict[str, int]
    sources: int
    first_day: date
    last_day: date


def top_issues(connection: Connection, filters: Filters, clippings: Sequence[Clipping]) -> list[Issue]:
    affairs = top_affairs(connection, without_passing(filters), MOST_ISSUES).affairs
    summaries = summarize_stories(connection, [affair.lead for affair in affairs], _SENTENCES)
    issues = []
    for affair in affairs:
        story_ids = {story.id for story in affair.stories}
        if members := [one for one in clippings if one.story_id in story_ids and not one.passing]:
            issues.append(
                Issue(
                    headline=affair.headline,
                    url=affair.lead.lead.url,
                    summary=" ".join(sentence.text for sentence in summaries[affair.lead.id]),
                    story_ids=sorted(story_ids),
                    articles=len(members),
                    tones=tally(filters, members).tones,
                    sources=len({fold_name(one.source) for one in members}),
                    first_day=members[-1].dated_at.date(),
                    last_day=members[0].dated_at.date(),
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
