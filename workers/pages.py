"""Storing what a fetched page says over what its feed item said."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from scraper.articles import Article as Page
from storage import articles, jobs, references
from storage.articles import Article
from storage.database import now
from storage.jobs import Kind
from storage.references import Reference


def store_pages(connection: Connection, fetched: Sequence[tuple[Article, Page]]) -> None:
    """Update each article from its page, and queue the analysis of those that need one."""
    fetched = _without_duplicates(connection, fetched)
    revised = articles.save(connection, [(article, _completed(article, page)) for article, page in fetched])
    references.save(
        connection,
        [
            Reference(article.id, "publisher", text=page.reference)
            for article, page in fetched
            if page.reference
        ],
    )
    unanalysed = [article.id for article, _ in fetched if not article.analysed_at]
    jobs.enqueue(connection, Kind.ANALYSE, sorted({*revised, *unanalysed}))


def _without_duplicates(
    connection: Connection, fetched: Sequence[tuple[Article, Page]]
) -> list[tuple[Article, Page]]:
    """A page can prove that it is an article that was first seen under another address."""
    keys = [key for _, page in fetched for key in page.keys]
    known = articles.recognize(connection, keys) if keys else {}
    distinct, learned = [], {}
    for article, page in fetched:
        others = [known[key] for key in page.keys if known.get(key, article.id) != article.id]
        if others and article.content == "teaser":
            articles.merge(connection, article.id, others[0])
            known = {key: others[0] if owner == article.id else owner for key, owner in known.items()}
        else:
            distinct.append((article, page))
            names = {key: article.id for key in page.keys if key not in known}
            known |= names
            learned |= names
    articles.name(connection, learned)
    return distinct


def _completed(article: Article, page: Page) -> Article:
    from scraper.times import settle_time

    moment = now()
    whole = not page.media or article.content == "full"
    return replace(
        article,
        title=page.title or article.title,
        text=(article.text or page.text) if page.media else page.text,
        sentences=None,
        content="full" if whole else "teaser",
        teaser_reason=None if whole else "media",
        extractor=page.extractor,
        author=page.author,
        section=page.section or article.section,
        tags=page.tags,
        published_at=settle_time(article.published_at, page, moment),
        modified_at=page.modified_at or article.modified_at,
        fetched_at=moment,
    )
