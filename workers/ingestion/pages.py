"""Updates an article, so far known from its feed item, with the content of its page."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from sqlalchemy import Connection

from scraper.articles import ExtractedArticle, choose_published_time
from scraper.sources import Source
from scraper.urls import bare_host
from storage.archive import articles, references
from storage.archive.articles import Article
from storage.archive.references import Reference
from storage.database.connection import now
from storage.queue import jobs
from storage.queue.jobs import Kind, Priority
from workers.ingestion.corrections import is_correction
from workers.ingestion.editions import edition_time, start_edition

Fetched = tuple[Article, ExtractedArticle]


def store_pages(
    connection: Connection, source: Source, fetched: Sequence[Fetched], priority: Priority = Priority.FRESH
) -> None:
    """Update each article from its page, and queue the analysis of those that need one."""
    fetched = [
        (_edition(connection, article, page), page)
        for article, page in _without_duplicates(connection, fetched)
    ]
    revised = articles.save(
        connection, [(article, _completed(article, page, source)) for article, page in fetched]
    )
    references.save(
        connection,
        [
            Reference(article.id, "publisher", text=page.reference)
            for article, page in fetched
            if page.reference
        ],
    )
    unanalysed = [article.id for article, _ in fetched if not article.analysed_at]
    jobs.enqueue(connection, Kind.ANALYSE, sorted({*revised, *unanalysed}), priority=priority)


def _edition(connection: Connection, article: Article, page: ExtractedArticle) -> Article:
    """The article that the page's text belongs to: this one, or a new one for a later day's text."""
    time = edition_time(article, page)
    return start_edition(connection, article, page.keys[0], time) if time else article


def _without_duplicates(connection: Connection, fetched: Sequence[Fetched]) -> list[Fetched]:
    """Merge articles whose page shows them to be duplicates of one stored under another address."""
    keys = [key for _, page in fetched for key in page.keys]
    known = articles.find_by_keys(connection, keys) if keys else {}
    distinct: dict[int, Fetched] = {}
    for article, page in fetched:
        others = [known[key] for key in page.keys if known.get(key, article.id) != article.id]
        if others and article.content == "full":  # its address now leads to another article
            continue
        if others:
            original_id = others[0]
            articles.merge(connection, article.id, original_id)
            distinct.pop(article.id, None)
            known = {key: original_id if owner == article.id else owner for key, owner in known.items()}
            if original_id is None:  # it was pruned
                continue
            article = articles.load(connection, [original_id])[original_id]
            if article.content == "full":
                if not is_correction(page, article):
                    continue
                article = replace(article, url=page.url)
            jobs.cancel(connection, [Kind.FETCH], [original_id])
        distinct.setdefault(article.id, (article, page))
        learned = {key: article.id for key in page.keys if key not in known}
        articles.add_keys(connection, learned)
        known |= learned
    return list(distinct.values())


def extractor_of(page: ExtractedArticle, source: Source) -> str:
    """`fallback` is generic extraction where selectors were expected to match."""
    expected = source.publisher_of(bare_host(urlsplit(page.url or ""))) or source.selectors.body
    return "fallback" if expected and page.extractor == "generic" else page.extractor


def _completed(article: Article, page: ExtractedArticle, source: Source) -> Article:
    moment = now()
    whole = not page.media or article.content == "full"
    return replace(
        article,
        title=page.title or article.title,
        listed_title=None,
        text=(article.text or page.text) if page.media else page.text,
        sentences=None,
        dateline=page.dateline,
        content="full" if whole else "teaser",
        teaser_reason=None if whole else "media",
        extractor=extractor_of(page, source),
        author=page.author,
        section=page.section or article.section,
        tags=page.tags,
        published_at=choose_published_time(article.published_at, page, moment),
        modified_at=page.modified_at or article.modified_at,
        fetched_at=moment,
    )
