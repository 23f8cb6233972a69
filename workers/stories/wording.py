"""The phrases that every form of a digest or story shares."""

from datetime import datetime, time, timedelta

from storage.filters import Filters
from storage.stories.reading import Story
from workers.display.plurals import counted
from workers.stories.digests import Digest


def period(start: datetime, end: datetime) -> str:
    """`Thu 13 Aug 2026` for a whole day; times and the zone appear only where they matter."""
    end = end.astimezone(start.tzinfo)
    if start < end and start.time() == end.time() == time():
        last = end - timedelta(days=1)
        return _day(start) if last <= start else f"{_day(start)} to {_day(last)}"
    opening, closing = (f"{_day(moment)} {moment:%H:%M}" for moment in (start, end))
    if opening == closing:
        return f"{opening} {end:%Z}"
    return f"{opening} to {f'{end:%H:%M}' if end.date() == start.date() else closing} {end:%Z}"


def scope(filters: Filters) -> str:
    """What narrows the choice, apart from the period; empty if nothing does."""
    parts = {
        "query": filters.query,
        "topic": ", ".join(filters.topics),
        "source": ", ".join(filters.sources),
        "region": ", ".join(filters.regions),
        "section": ", ".join(filters.sections),
    }
    return "; ".join(f"{name}: {value}" for name, value in parts.items() if value)


def coverage(story: Story) -> str:
    reprints = sum(report.reprint_of is not None for report in story.timeline)
    among = f" ({counted(reprints, 'reprint')})" if reprints else ""
    return f"{counted(story.articles)}{among} from {counted(len(story.sources), 'source')}"


def totals(digest: Digest) -> str:
    if not digest.entries:
        return "No articles in this period."
    return (
        f"{len(digest.entries):,} of {counted(digest.stories, 'story', 'stories')}, "
        f"from {counted(digest.articles)} by {counted(digest.sources, 'source')}."
    )


def rising(digest: Digest) -> str:
    return ", ".join(f"{term.term} ({term.articles:,})" for term in digest.rising)


def _day(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y}"
