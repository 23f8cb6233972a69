"""A file's record as an article, with the key by which it is recognized."""

import re
from collections.abc import Iterable

from ringkas.topics.classifier import load_model
from scraper.identity import derived_key, is_front_page, keys_of, region_of
from scraper.publishers import built_in
from storage.archive.articles import Article
from storage.filters import fold_name
from storage.search.facets import values_of
from workers.context import Context
from workers.files.limits import MAX_NAME, short_name, storable_text
from workers.files.records import Record
from workers.ingestion.sources import source_at

UNKNOWN_SOURCE = "import"

_NATIONAL = {"nasional", "national"}


class _Spellings:
    """`Antara` and `ANTARA` are one source, and `Gaya Hidup` is `gaya_hidup`. The first spelling stays."""

    def __init__(self, known: Iterable[str]) -> None:
        self.first: dict[str, str] = {}
        for name in known:
            self.of(name)

    def of(self, name: str) -> str:
        return self.first.setdefault(fold_name(name), name)


class Converter:
    def __init__(self, context: Context, default_source: str | None) -> None:
        self.followed, self.default_source = context.sources, short_name(default_source, "--source")
        topics = load_model(context.settings.analysis.topic_model).topics
        with context.database.read() as connection:
            # Stored spellings first: the keys of rows without a link depend on them.
            self.sources = _Spellings([*values_of(connection, "source"), *self.followed, *built_in()])
            self.labels = _Spellings([*topics, *values_of(connection, "topic")])

    def article(self, record: Record) -> Article:
        url, label = record.url, record.label
        source = (
            record.source
            or self.default_source
            or (source_at(url, self.followed)[0] if url else UNKNOWN_SOURCE)
        )
        if not record.exported:
            source, label = self.sources.of(source), label and self.labels.of(label)
        region = record.region or (region_of(url, source) if url else None)
        reason = record.extra.get("teaser_reason")
        dateline = record.extra.get("dateline") if record.exported else None
        return Article(
            source=source,
            origin="import",
            url=url,
            title=record.title,
            text=record.text,
            sentences=record.sentences,
            content=record.content,
            teaser_reason=str(reason or "imported") if record.content == "teaser" else None,
            region=None if not region or region.lower() in _NATIONAL else region,
            dateline=storable_text(str(dateline)[:MAX_NAME]) if dateline else None,
            author=record.author,
            section=record.section,
            tags=list(record.tags),
            label=label,
            published_at=record.published_at,
            modified_at=record.modified_at,
        )

    def keys(self, article: Article) -> tuple[str, ...]:
        """The link's, if it names a page. Else the words and the time, as notices recur word for word."""
        if article.url and not is_front_page(article.url):
            source = self.followed.get(article.source) or source_at(article.url, self.followed)[1]
            return keys_of(
                article.url, source.publisher if source else built_in().get(article.source.lower())
            )
        time = article.published_at.timestamp() if article.published_at else ""
        words = " ".join(article.text.split())
        return (derived_key(_folded(article.source), str(time), article.title or "", words),)


def row_key(record: Record) -> str:
    """Identifies a row by its cells, so that it is recognized under any mapping, source or time zone."""
    return derived_key("row", *map(str, record.cells or (record.title, record.text)))


def _folded(name: str) -> str:
    """Part of stored keys, so it must not change."""
    return re.sub(r"[\s_-]+", " ", name.casefold())
