"""The phrases that every form of a digest or story shares."""

from datetime import datetime, time, timedelta

from ringkas.messages import Message, counted
from ringkas.messages.language import LANGUAGES, Language
from storage.filters import Filter, Filters
from storage.stories.affairs import Affair
from storage.stories.reading import Story
from workers.stories.digests import Digest, DigestEntry

_DAY = "EEE d MMM y"


def period(start: datetime, end: datetime, language: Language = LANGUAGES["en"]) -> str:
    """`Thu 13 Aug 2026` for a whole day; times and the zone appear only where they matter."""
    end = end.astimezone(start.tzinfo)
    if start < end and start.time() == end.time() == time():
        first, last = (language.day(day, _DAY) for day in (start, end - timedelta(days=1)))
        return first if first == last else language.say("{start} to {end}", start=first, end=last)
    opening, closing = (f"{language.day(one, _DAY)} {language.clock(one)}" for one in (start, end))
    if opening == closing:
        return f"{opening} {end:%Z}"
    closing = language.clock(end) if end.date() == start.date() else closing
    return language.say("{start} to {end}", start=opening, end=f"{closing} {end:%Z}")


def scope(filters: Filters, language: Language = LANGUAGES["en"]) -> str:
    """The filters other than the period, in words. Empty if there are none."""
    return "; ".join(
        language.translate(one.label).lower()
        + (
            ""
            if one.value_type is bool
            else f": {', '.join(_value(one, value, language) for value in values)}"
        )
        for one, values in filters.given()
        if one.control != "day"
    )


def _value(one: Filter, value: object, language: Language) -> str:
    if one.field.endswith("topics"):
        return language.topic(str(value))
    return language.term(str(value)) if value in one.choices else str(value)


def unlisted(entry: DigestEntry) -> Message:
    return counted(entry.unlisted, "more story", "more stories")


def coverage(news: Story | Affair) -> Message:
    stories = news.stories if isinstance(news, Affair) else (news,)
    articles = counted(news.articles)
    if reprints := sum(report.reprint_of is not None for story in stories for report in story.timeline):
        articles = Message(
            "{articles} ({reprints})", articles=articles, reprints=counted(reprints, "reprint")
        )
    return Message(
        "{articles} from {sources}", articles=articles, sources=counted(len(news.sources), "source")
    )


def totals(digest: Digest) -> Message:
    if not digest.entries:
        return Message("No articles in this period.")
    return Message(
        "{shown:,} of {stories}, from {articles} by {sources}.",
        shown=sum(len(entry.affair.stories) for entry in digest.entries),
        stories=counted(digest.stories, "story", "stories"),
        articles=counted(digest.articles),
        sources=counted(digest.sources, "source"),
    )


def rising(digest: Digest, language: Language) -> str:
    return ", ".join(f"{term.term} ({language.number(term.articles)})" for term in digest.rising)
