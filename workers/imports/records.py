"""Storing the records of a file, each once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from sqlalchemy import Connection

from scraper.identity import article_key, derived_key, is_front_page, key_of, region_of
from storage import articles, jobs, references
from storage.articles import Article
from storage.jobs import Kind, Priority
from storage.references import Reference
from workers.context import Context
from workers.files.records import BadRow, Record
from workers.sources import source_at

_CHUNK_ROWS = 500
_CHUNK_CHARACTERS = 4_000_000


@dataclass(frozen=True, slots=True)
class Stored:
    article_id: int
    new: bool


def import_records(
    context: Context, records: Iterable[Record | BadRow], default_source: str | None = None
) -> Iterator[Stored | BadRow]:
    """Store records and queue their analysis, a short transaction at a time."""
    chunk: list[Record] = []
    size = 0
    for record in records:
        if isinstance(record, BadRow):
            yield record
            continue
        chunk.append(record)
        size += len(record.text)
        if len(chunk) >= _CHUNK_ROWS or size >= _CHUNK_CHARACTERS:
            yield from _store(context, chunk, default_source)
            chunk, size = [], 0
    yield from _store(context, chunk, default_source)


def _store(context: Context, records: Sequence[Record], default_source: str | None) -> list[Stored | BadRow]:
    incoming = [
        (record, article := _article(context, record, default_source), _key(context, article))
        for record in records
    ]
    with context.database.write() as connection:
        known = articles.recognize(connection, [key for *_, key in incoming])
        unknown: dict[str, Article] = {}
        for _, article, key in incoming:
            if known.get(key) is None:  # unlike a feed, a person may bring back a pruned article
                unknown.setdefault(key, article)
        added = articles.add(connection, unknown)
        jobs.enqueue(connection, Kind.ANALYSE, added.values(), priority=Priority.ARCHIVE)

        stored = articles.load(connection, [article_id for article_id in known.values() if article_id])
        stored |= {added[key]: replace(article, id=added[key]) for key, article in unknown.items()}
        outcomes: list[Stored | BadRow] = []
        referenced: list[tuple[int, Record]] = []
        for record, article, key in incoming:
            present = stored[added.get(key) or known[key] or 0]
            new = unknown.get(key) is article
            if not new and _contradicts(article, present):
                cause = f"article {present.id} has the same link and another text; that one was kept"
                outcomes.append(BadRow(record.file, record.row, cause))
                continue
            if not new:
                stored[present.id] = _complete(connection, present, article)
            if record.references or record.picks:
                referenced.append((present.id, record))
            outcomes.append(Stored(present.id, new))
        _add_references(connection, referenced)
    return outcomes


def _contradicts(article: Article, present: Article) -> bool:
    """A fetched article may be worded a little differently from a file's copy; two files' rows may not."""
    both_whole = article.content == present.content == "full"
    return both_whole and present.origin == "import" and article.text.split() != present.text.split()


def _complete(connection: Connection, present: Article, article: Article) -> Article:
    """A file may know more than the store: the whole text of a teaser, or a label."""
    if article.label and not present.label:
        articles.set_label(connection, present.id, article.label)
    if present.content == "teaser" and article.content == "full":
        whole = replace(
            present,
            title=article.title or present.title,
            text=article.text,
            sentences=article.sentences,
            content="full",
            teaser_reason=None,
        )
        articles.save(connection, [(present, whole)])
        jobs.cancel(connection, [Kind.FETCH], [present.id])
        jobs.enqueue(connection, Kind.ANALYSE, [present.id], priority=Priority.ARCHIVE)
        return whole
    return present


def _article(context: Context, record: Record, default_source: str | None) -> Article:
    source = (
        record.source
        or default_source
        or (source_at(record.url, context.sources)[0] if record.url else "import")
    )
    reason = record.extra.get("teaser_reason")
    return Article(
        source=source,
        origin="import",
        url=record.url,
        title=record.title,
        text=record.text,
        sentences=record.sentences,
        content=record.content,
        teaser_reason=str(reason or "imported") if record.content == "teaser" else None,
        region=record.region or (region_of(record.url, source) if record.url else None),
        author=record.author,
        section=record.section,
        tags=record.tags,
        label=record.label,
        published_at=record.published_at,
        modified_at=record.modified_at,
    )


def _key(context: Context, article: Article) -> str:
    """The link where it names a page. Otherwise the words and the time, as notices recur word for word."""
    if article.url and not is_front_page(article.url):
        source = context.sources.get(article.source) or source_at(article.url, context.sources)[1]
        return key_of(article.url, source.publisher) if source else article_key(article.url, article.source)
    time = article.published_at.timestamp() if article.published_at else ""
    return derived_key(article.source, str(time), article.title or "", " ".join(article.text.split()))


def _add_references(connection: Connection, referenced: Sequence[tuple[int, Record]]) -> None:
    """Add those that an article does not have yet. None is ever replaced."""
    stored = articles.references_of(connection, {article_id for article_id, _ in referenced})
    new = []
    for article_id, record in referenced:
        present = stored[article_id]
        known_texts = [None, *(one["text"] for one in present)]
        known_picks = [None, *(tuple(one["picks"] or ()) for one in present)]
        for text, picks in zip_longest(record.references, record.picks):
            if text not in known_texts or picks not in known_picks:
                present.append({"text": text, "picks": picks})
                source = record.sentences or record.text
                new.append(Reference(article_id, "imported", f"{len(present):03}", text, picks, source))
    references.save(connection, new)
