"""When a stored article is read again, and what it takes over from a feed meanwhile."""

import re
from dataclasses import replace
from datetime import timedelta

from scraper.articles import ExtractedArticle
from scraper.listings.items import Item
from storage.archive.articles import Article
from storage.database.connection import now
from storage.queue.jobs import Job, JobFailure

_CORRECTABLE = timedelta(days=7)
_CACHE_TIME = timedelta(minutes=15)
_NOT_LETTERS = re.compile(r"\W+")


def needs_reading(article: Article, item: Item, edited: bool) -> bool:
    """For an item that is new to its feed, or `edited`: shown differently from the poll before."""
    if article.origin == "import" and article.content == "teaser":
        return True
    newer = item.modified_at and article.fetched_at and item.modified_at > article.fetched_at
    return _is_recent(article) and (edited or bool(newer) or _is_another_headline(item.title, article))


def is_correction(page: ExtractedArticle, article: Article) -> bool:
    """For a page that was reached by another link than the whole article that it turned out to be."""
    return _is_recent(article) and _is_another_headline(page.title, article)


def apply_feed_update(article: Article, item: Item) -> Article:
    """A whole article keeps its words until the page itself is read again."""
    if article.content == "full":
        return replace(article, url=item.url)
    return replace(article, url=item.url, title=item.title or article.title, text=item.teaser or article.text)


def recheck_later(job: Job, article: Article, page: ExtractedArticle) -> JobFailure | None:
    """A feed can be ahead of the portal's cache, so a page that shows no correction is read once more."""
    if job.failures or article.content != "full":
        return None
    if (page.title, page.text, page.modified_at) != (article.title, article.text, article.modified_at):
        return None
    detail = "the page does not show its feed's correction yet"
    return JobFailure("unchanged", detail, now() + _CACHE_TIME, parked=False)


def _is_recent(article: Article) -> bool:
    return article.stored_at is not None and now() - article.stored_at <= _CORRECTABLE


def _is_another_headline(title: str, article: Article) -> bool:
    """A feed may cut a headline short, and a page may add the site's name to it."""
    shown, stored = (_NOT_LETTERS.sub("", one).casefold() for one in (title, article.title or title))
    return shown not in stored
