"""Storing the records of a file, each once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import zip_longest

from sqlalchemy import Connection

from ringkas.errors import InputError
from ringkas.tone.labels import tone_named
from storage.archive import articles, references
from storage.archive.articles import Article
from storage.archive.references import Reference
from storage.queue import jobs
from storage.queue.jobs import Kind, Priority
from storage.studies.corrections import corrections_of
from storage.tone.corrections import import_tone
from workers.context import Context
from workers.files.records import BadRow, Record
from workers.imports.conversion import Converter, row_key
from workers.imports.keys import choose_keys
from workers.imports.mending import contradicts, has_same_text, mend

_CHUNK_ROWS = 500
_CHUNK_CHARACTERS = 4_000_000


@dataclass(frozen=True, slots=True)
class ImportedArticle:
    article_id: int
    new: bool
    published_at: datetime | None
    mended: bool = False
    unread_tone: BadRow | None = None  # why the row's tone was not stored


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


@dataclass(frozen=True, slots=True)
class _Incoming:
    record: Record
    article: Article
    key: str  # made from its link or its words
    row_key: str  # made from its cells


def _store(
    context: Context, records: Sequence[Record], converter: Converter
) -> list[ImportedArticle | BadRow]:
    incoming = [converter.article(record) for record in records]
    with context.database.write() as connection:
        chosen = choose_keys(connection, list(zip(records, incoming, strict=True)), converter)
        rows = list(map(_Incoming, records, incoming, chosen, map(row_key, records)))
        known = _find_stored(connection, rows)
        unknown: dict[str, Article] = {}
        for row in rows:
            if row.key not in known and row.row_key not in known:
                unknown.setdefault(row.key, row.article)
        added = articles.add(connection, unknown)
        jobs.enqueue(connection, Kind.ANALYSE, added.values(), priority=Priority.ARCHIVE)

        stored = articles.load(connection, set(known.values()))
        stored |= {added[key]: replace(article, id=added[key]) for key, article in unknown.items()}
        ids = known | added
        outcomes: list[ImportedArticle | BadRow] = []
        accepted: list[tuple[int, _Incoming]] = []
        for row in rows:
            before = after = stored[ids.get(row.key) or ids[row.row_key]]
            new = unknown.get(row.key) is row.article
            if not new:
                if known.get(row.row_key) != before.id and contradicts(before, row.article):
                    cause = f"article {before.id} has the same link and another text, and was kept"
                    outcomes.append(BadRow(row.record.file, row.record.row, cause))
                    continue
                source_stated = bool(row.record.source or converter.default_source)
                after = stored[before.id] = _update(connection, before, row.article, source_stated)
            accepted.append((after.id, row))
            outcome = ImportedArticle(after.id, new, after.published_at, mended=after != before)
            outcomes.append(_with_tone(connection, outcome, row.record))
        keys = {key: article_id for article_id, row in accepted for key in (row.key, row.row_key)}
        articles.add_keys(connection, {key: found for key, found in keys.items() if key not in ids})
        _add_references(connection, [(article_id, row.record) for article_id, row in accepted])
    return outcomes


def _find_stored(connection: Connection, rows: Sequence[_Incoming]) -> dict[str, int]:
    """The stored article behind each key. A pruned one counts as unknown: a person may bring it back."""
    found = articles.find_by_keys(connection, [key for row in rows for key in (row.key, row.row_key)])
    known = {key: article_id for key, article_id in found.items() if article_id}
    # The ids in an export are valid only if it came from this store.
    exported = {
        row.record.exported_id: row for row in rows if row.record.exported_id and row.key not in known
    }
    for article_id, stored in articles.load(connection, exported).items():
        article = exported[article_id].article
        if stored.published_at == article.published_at and has_same_text(stored, article):
            known[exported[article_id].key] = article_id
    return known


def _update(connection: Connection, stored: Article, incoming: Article, source_stated: bool) -> Article:
    mended = mend(stored, incoming, source_stated=source_stated)
    if mended != stored:
        revised = articles.save(connection, [(stored, mended)])
        if mended.content != stored.content:
            jobs.cancel(connection, [Kind.FETCH], [stored.id])
        jobs.enqueue(connection, Kind.ANALYSE, revised, priority=Priority.ARCHIVE)
    # A correction on the page was made with the file's label in sight, so it stands.
    if incoming.label not in (None, stored.label) and not corrections_of(connection, stored.id):
        articles.set_label(connection, stored.id, incoming.label)
        mended = replace(mended, label=incoming.label)
    return mended


def _with_tone(connection: Connection, outcome: ImportedArticle, record: Record) -> ImportedArticle:
    """A tone that cannot be read is reported, and the article is kept."""
    if not record.tone:
        return outcome
    try:
        changed = import_tone(connection, outcome.article_id, tone_named(record.tone), record.subject)
    except InputError as error:
        return replace(outcome, unread_tone=BadRow(record.file, record.row, str(error)))
    return replace(outcome, mended=outcome.mended or (changed and not outcome.new))


def _add_references(connection: Connection, imported: Sequence[tuple[int, Record]]) -> None:
    """Add the reference summaries that an article does not have yet. None is ever replaced."""
    referenced = [
        (article_id, record) for article_id, record in imported if record.references or record.picks
    ]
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
