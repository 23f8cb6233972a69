"""When a stored article is fetched again, and whether the page may then replace its text."""

import re
from dataclasses import replace
from datetime import timedelta

from ringkas.messages import Message
from scraper.articles import ExtractedArticle
from scraper.extraction.overlap import content_words, headline_share, word_share
from scraper.extraction.prose import breaks_off, is_addressed_to_reader, is_short
from scraper.failures import FetchError, not_an_article
from scraper.listings.items import Item
from scraper.urls import redacted
from storage.archive.articles import Article
from storage.database.connection import now
from storage.queue.jobs import Job, JobFailure
from workers.ingestion.editions import edition_time, is_later_day

_CORRECTABLE = timedelta(days=7)
_CACHE_TIME = timedelta(minutes=15)
_MIN_LENGTH_KEPT = 0.6
_LEAST_LOSS = 0.2  # a correction that loses less of the text needs no check, as its old version is kept
_MIN_WORDS_KEPT = 0.6  # of a paragraph that was only edited
_MIN_WORDS_SHARED = 0.2
_CLEARLY_RELATED = 1 / 3
_NOT_LETTERS = re.compile(r"\W+")


def needs_reading(article: Article, item: Item, edited: bool) -> bool:
    """Whether to fetch a stored article again. `edited`: its feed item changed since the last poll."""
    if article.origin == "import" and article.content == "teaser":
        return True
    if edited and is_later_day(item.published_at, article):
        return True  # it may be a new edition, however old the stored one is
    # A time in the future is no edit: a sitemap's date without a time can be read as one.
    newer = item.modified_at and article.fetched_at and article.fetched_at < item.modified_at <= now()
    return _is_recent(article) and (edited or bool(newer) or _is_another_headline(item.title, article))


def is_correction(page: ExtractedArticle, article: Article) -> bool:
    """Whether a page, fetched by another link, is a corrected version of this stored article."""
    try:
        check_replacement(article, page)
    except FetchError:
        return False
    return _is_recent(article) and _is_another_headline(page.title, article)


def apply_feed_update(article: Article, item: Item) -> Article:
    """Update a teaser's URL, title and text. A full article keeps its words until its page is read again."""
    if article.content == "full":
        # The page may state no time, and then only the feed's tells that this is a later day's text.
        later = is_later_day(item.published_at, article)
        modified_at = item.published_at if later else article.modified_at
        return replace(article, url=item.url, listed_title=item.title or None, modified_at=modified_at)
    return replace(article, url=item.url, title=item.title or article.title, text=item.teaser or article.text)


def check_replacement(article: Article, page: ExtractedArticle) -> None:
    """Raise FetchError unless the page's text is a correction or a new edition of the stored one."""
    old, new = article.text, page.text
    if article.content != "full" or page.media or old == new:
        return
    lost, added = _absent(old, new), _absent(new, old)
    if sum(map(len, lost)) < _LEAST_LOSS * len(old):
        return
    is_edition = edition_time(article, page)
    headline = article.listed_title or (None if is_edition else article.title) or page.title
    # A notice may quote the headline that it withholds, and an error page has a headline of its own.
    fresh = " ".join(added).replace(page.title, "")
    shared = word_share(fresh, old)
    if is_addressed_to_reader(added) and not is_addressed_to_reader(old.split("\n\n")):
        is_notice = shared < _CLEARLY_RELATED
    elif is_short([old]) and not is_short([new]):
        is_notice = False  # a news flash says too little to judge the full report by
    else:
        # One word in common with a short headline is chance, and no reason to give up a long text.
        needed = _CLEARLY_RELATED * (2 if is_short([new]) else 1)
        is_notice = shared < _MIN_WORDS_SHARED and headline_share(headline, fresh) < needed
    if is_notice:
        raise not_an_article(article.url, Message("a notice has taken the place of its text"))
    is_cut = len(new) < _MIN_LENGTH_KEPT * len(old) and 2 * len(fresh) < len(new)
    if (is_cut and not is_edition) or breaks_off(new.split("\n\n")):
        raise FetchError(
            "incomplete", "{url} now shows only a part of its text", url=redacted(article.url or "")
        )


def _absent(text: str, other: str) -> list[str]:
    """The paragraphs of the text that the other lacks, even in an edited form."""
    words = content_words(other)
    own = {paragraph: content_words(paragraph) for paragraph in text.split("\n\n")}
    return [paragraph for paragraph, some in own.items() if len(some & words) < _MIN_WORDS_KEPT * len(some)]


def recheck_later(job: Job, article: Article, page: ExtractedArticle) -> JobFailure | None:
    """A feed can be ahead of the portal's cache, so a page that shows no correction is read once more."""
    if job.failures or article.content != "full":
        return None
    modified = page.modified_at and (not article.modified_at or page.modified_at > article.modified_at)
    if modified or (page.title, page.text) != (article.title, article.text):
        return None
    detail = "the page does not show its feed's correction yet"
    return JobFailure("unchanged", detail, now() + _CACHE_TIME, parked=False)


def _is_recent(article: Article) -> bool:
    return article.stored_at is not None and now() - article.stored_at <= _CORRECTABLE


def _is_another_headline(title: str, article: Article) -> bool:
    """A feed may cut a headline short, and a page may add the site's name to it."""
    shown, stored = (_NOT_LETTERS.sub("", one).casefold() for one in (title, article.title or title))
    return shown not in stored
