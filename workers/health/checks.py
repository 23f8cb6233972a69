"""`ringkas doctor`: tries the database, the broker, the model and each source, and stores nothing."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from ringkas.errors import RingkasError
from ringkas.tone.model_file import load_tone_model
from ringkas.topics.classifier import load_model
from scraper.articles import ExtractedArticle, fetch_article
from scraper.http.client import Client
from scraper.listings.feeds import read_listing
from scraper.listings.items import Item
from scraper.sources import Source
from storage.database.schema import describe_server, open_database
from workers.display.logs import redact
from workers.ingestion.pages import extractor_of
from workers.ingestion.sources import build_client
from workers.settings.root import Settings

_SOURCES_AT_ONCE = 16


@dataclass(frozen=True, slots=True)
class Check:
    subject: str
    ok: bool
    finding: str
    article: ExtractedArticle | None = None


def check_services(settings: Settings) -> Iterator[Check]:
    yield _attempt("database", partial(_database, settings))
    yield _attempt("broker", partial(_broker, settings))
    yield _attempt("topic model", partial(_model, settings))
    yield _attempt("tone model", lambda: f"version {load_tone_model(settings.analysis.tone_model).version}")


def check_sources(settings: Settings, sources: list[Source]) -> Iterator[Check]:
    pool = ThreadPoolExecutor(_SOURCES_AT_ONCE)
    with pool, build_client(settings) as client:  # the client closes first, so Ctrl-C aborts its requests
        for checks in pool.map(partial(_source, client), sources):
            yield from checks


def _attempt(subject: str, check: Callable[[], str]) -> Check:
    try:
        return Check(subject, True, redact(check()))
    except (RingkasError, OSError) as error:
        return Check(subject, False, redact(str(error)))


def _database(settings: Settings) -> str:
    with closing(open_database(settings.database_url)) as database:
        return f"{database}, {describe_server(database)}"


def _broker(settings: Settings) -> str:
    if not settings.broker_url:
        return "none is set; `ringkas run` needs none"
    from workers.distributed.broker import check_broker

    return check_broker(settings)


def _model(settings: Settings) -> str:
    model = load_model(settings.analysis.topic_model)
    return f"{model.method}, version {model.version}, {len(model.topics)} topics"


def _source(client: Client, source: Source) -> list[Check]:
    items: list[Item] = []

    def listing(url: str) -> str:
        found = read_listing(client, source, url)
        items.extend(item for item in found.items if not item.media)
        if found.children:
            return (
                f"{url} names {len(found.children)} sitemap(s); {listing(found.children[0])}"
                if url in named
                else url
            )
        if not found.items:
            raise RingkasError(f"{url} lists no article ({found.unusable} item(s) have no real link)")
        return f"{url} lists {len(found.items)} item(s)"

    named = source.polled
    checks = [_attempt(source.name, partial(listing, url)) for url in named]
    return [*checks, _page(client, source, items[0])] if items else checks


def _page(client: Client, source: Source, item: Item) -> Check:
    try:
        article = fetch_article(client, source, item.url, item.title)
    except RingkasError as error:
        return Check(source.name, False, redact(str(error)))
    findings = {
        "publisher": "was read by its selectors",
        "generic": "was read by generic extraction",
        "fallback": "did not match the selectors, so generic extraction was used; set `selectors`",
    }
    extractor = extractor_of(article, source)
    return Check(source.name, extractor != "fallback", redact(f"{item.url} {findings[extractor]}"), article)
