"""Storing the records of a file, each once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from sqlalchemy import Connection

from storage.archive import articles, references
from storage.archive.articles import Article
from storage.archive.references import Reference
from storage.queue import jobs
from storage.queue.jobs import Kind, Priority
from storage.studies.corrections import corrections_of
from workers.context import Context
from workers.files.records import BadRow, Record
from workers.imports.conversion import Converter

_CHUNK_ROWS = 500
_CHUNK_CHARACTERS = 4_000_000


@dataclass(frozen=True, slots=True)
class ImportedArticle:
    article_id: int
    new: bool


def import_records(
    context: Context, records: Iterable[Record | BadRow], default_source: str | None = None
) -> Iterator[ImportedArticle | BadRow]:
    """Store records and queue their analysis, a short transaction at a time."""
    converter = Converter(context, default_source)
    chunk: list[Record] = []
    size = 0
    for record in records:
        if isinstance(record, BadRow):
            yield record
            continue
        chunk.append(record)
        size += len(record.text)
        if len(chunk) >= _CHUNK_ROWS or size >= _CHUNK_CHARACTERS:
            yield from _store(context, chunk, converter)
            chunk, size = [], 0
    yield from _store(context, chunk, converter)


def _store(
    context: Context, records: Sequence[Record], converter: Converter
) -> list[ImportedArticle | BadRow]:
    incoming = [(record, article := converter.article(record), converter.key(article)) for record in records]
    with context.database.write() as connection:
        known = articles.find_by_keys(connection, [key for *_, key in incoming])
        unknown: dict[str, Article] = {}
        for _, article, key in incoming:
            if known.get(key) is None:  # unlike a feed, a person may bring back a pruned article
                unknown.setdefault(key, article)
        added = articles.add(connection, unknown)
        jobs.enqueue(connection, Kind.ANALYSE, added.values(), priority=Priority.ARCHIVE)

        stored = articles.load(connection, [article_id for article_id in known.values() if article_id])
        stored |= {added[key]: replace(article, id=added[key]) for key, article in unknown.items()}
        outcomes: list[ImportedArticle | BadRow] = []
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
            outcomes.append(ImportedArticle(present.id, new))
        _add_references(connection, referenced)
    return outcomes


def _is_from_portal(article: Article) -> bool:
    return article.origin == "feed" or article.fetched_at is not None


def _contradicts(article: Article, present: Article) -> bool:
    """A fetched article may be worded a little differently from a file's copy; two files' rows may not."""
    if _is_from_portal(present) or article.content != present.content:
        return False
    return article.text.split() != present.text.split()


def _complete(connection: Connection, present: Article, article: Article) -> Article:
    """A file may know better than the store: the whole text of a teaser, a label, or its own row's date."""
    # A correction on the page was made with the file's label in sight, so it stands.
    if article.label not in (None, present.label) and not corrections_of(connection, present.id):
        articles.set_label(connection, present.id, article.label)
    completed = present
    if article.published_at and not (present.published_at and _is_from_portal(present)):
        completed = replace(completed, published_at=article.published_at)
    if present.content == "teaser" and article.content == "full":
        completed = replace(
            completed, content="full", teaser_reason=None, title=article.title or present.title
        )
        completed = replace(completed, text=article.text, sentences=article.sentences)
        jobs.cancel(connection, [Kind.FETCH], [present.id])
        jobs.enqueue(connection, Kind.ANALYSE, [present.id], priority=Priority.ARCHIVE)
    if completed != present:
        articles.save(connection, [(present, completed)])
    return completed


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
