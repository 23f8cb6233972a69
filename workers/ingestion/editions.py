"""Sites that put each day's text at one address, such as a page of prices. Each day's is its own article."""

import re
from dataclasses import replace
from datetime import date, datetime

from sqlalchemy import Connection

from ringkas.text.dates import WIB
from scraper.articles import ExtractedArticle
from scraper.extraction.overlap import SAME_WORDS, word_share
from scraper.identity import edition_key
from storage.archive import articles
from storage.archive.articles import Article

_REWRITTEN = 0.5


def is_later_day(time: datetime | None, article: Article) -> bool:
    return bool(time and article.dated_at and _day(time) > _day(article.dated_at))


def edition_time(article: Article, page: ExtractedArticle) -> datetime | None:
    """When the page's text was published, if it is a later day's text rather than a correction."""
    if article.content != "full" or page.media or page.text == article.text:
        return None
    changed_at = max(filter(None, (page.modified_at, article.modified_at)), default=None)
    kept = word_share(article.text, page.text)
    if page.published_at and not is_later_day(page.published_at, article):
        # The page keeps its first date, as a corrected one does, so only a new text is a new article.
        return changed_at if kept < _REWRITTEN and is_later_day(changed_at, article) else None
    time = page.published_at or changed_at
    differs = kept < SAME_WORDS or re.findall(r"\d+", article.text) != re.findall(r"\d+", page.text)
    return time if differs and is_later_day(time, article) else None


def start_edition(connection: Connection, previous: Article, key: str, time: datetime) -> Article:
    """Add an empty article that takes over the address. The previous one is then known by address and day."""
    own_key = edition_key(key, previous.dated_at or time)
    blank = Article(
        source=previous.source,
        origin="feed",
        url=previous.url,
        region=previous.region,
        section=previous.section,
        title=previous.title,
        text="",
        content="teaser",
        published_at=time,
    )
    new_id = articles.add(connection, {key: blank})[key]
    articles.move_keys(connection, previous.id, new_id)
    articles.add_keys(connection, {own_key: previous.id})
    if is_later_day(previous.modified_at, previous):  # that was the new edition's time
        articles.save(connection, [(previous, replace(previous, modified_at=None))])
    return articles.load(connection, [new_id])[new_id]


def _day(time: datetime) -> date:
    return time.astimezone(WIB).date()
