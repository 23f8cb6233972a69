"""`ringkas import URL`: fetch and store an article that the feeds missed."""

from ringkas.errors import InputError
from scraper.articles import fetch_article
from scraper.failures import FetchError
from scraper.identity import region_of
from storage.archive import articles
from storage.archive.articles import Article
from storage.queue import jobs
from workers.context import Context
from workers.display.logs import redact
from workers.files.records import BadRow
from workers.imports.records import ImportedArticle
from workers.ingestion.links import source_for_link
from workers.ingestion.pages import store_pages


def import_link(context: Context, url: str) -> ImportedArticle | BadRow:
    try:
        return _store(context, url)
    except (FetchError, InputError) as error:
        return BadRow(redact(url), None, redact(str(error)))


def _store(context: Context, url: str) -> ImportedArticle:
    source = source_for_link(url, context.settings)
    page = fetch_article(context.client, source, url)
    with context.database.write() as connection:
        known = [found for found in articles.find_by_keys(connection, page.keys).values() if found]
        if known:
            article_id = known[0]
            jobs.cancel(connection, [jobs.Kind.FETCH], [article_id])
        else:
            address = page.url or url
            blank = Article(
                source=source.name,
                origin="import",
                url=address,
                region=region_of(address, source.name),
                title=None,
                text="",
                content="teaser",
            )
            article_id = articles.add(connection, {page.keys[0]: blank})[page.keys[0]]
            articles.add_keys(connection, dict.fromkeys(page.keys, article_id))
        store_pages(connection, source, [(articles.load(connection, [article_id])[article_id], page)])
    return ImportedArticle(article_id, new=not known, published_at=page.published_at)
