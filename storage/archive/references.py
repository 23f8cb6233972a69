"""Reference summaries: what stored summaries are scored against."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, select

from storage.archive import articles
from storage.database.connection import now
from storage.database.upsert import upsert
from storage.evaluation.picks import Picked, follow, quote, sentences_of, split
from storage.evaluation.scores import rescore
from storage.tables.articles import articles as article_rows
from storage.tables.articles import reference_summaries
from storage.tables.evaluation import picked_sentences

ORIGINS = ("imported", "respondent", "publisher")

# The analysis stage locks the same rows in the same order, so the two cannot deadlock.
_LOCK = (
    select(*article_rows.c["id", "analysed_at"])
    .where(article_rows.c.id.in_(bindparam("ids")))
    .order_by(article_rows.c.id)
    .with_for_update(key_share=True)
)
_UNPICK = delete(picked_sentences).where(
    *(column == bindparam(column.name) for column in picked_sentences.primary_key)
)


@dataclass(frozen=True, slots=True)
class Reference:
    article_id: int
    origin: str
    author: str = ""
    text: str | None = None
    picks: Sequence[int] | None = None
    source_text: str | Sequence[str] | None = None
    """The text, or the sentences, in which `picks` were counted. Default: the article as it is stored."""
    quoted: Sequence[Picked] | None = None
    """In place of `picks`: positions with the text of their sentences, from an earlier save."""


def save(connection: Connection, references: Sequence[Reference]) -> None:
    """Store references, replacing those of the same article, origin and author, and update the scores."""
    if not references:
        return
    analysed = lock(connection, {reference.article_id for reference in references})
    picked = [reference for reference in references if reference.picks is not None or reference.quoted]
    stored = articles.load(connection, {reference.article_id for reference in picked}) if picked else {}
    splits = {article_id: sentences_of(article) for article_id, article in stored.items()}

    rows, quoted, unpicked, moment = [], [], [], now()
    for reference in references:
        key = {"article_id": reference.article_id, "origin": reference.origin, "author": reference.author}
        picks = None
        if reference.picks is None and not reference.quoted:
            unpicked.append(key)
        else:
            present = splits[reference.article_id]
            source = reference.source_text
            sentences = reference.quoted or quote(
                reference.picks or (),
                split(source, stored[reference.article_id].title) if source else present,
            )
            quoted.append(key | {"sentences": sentences})
            picks = follow(sentences, present)
        rows.append(key | {"text": reference.text, "picks": picks, "created_at": moment})
    upsert(connection, reference_summaries, rows, update=("text", "picks", "created_at"))
    if unpicked:
        connection.execute(_UNPICK, unpicked)
    upsert(connection, picked_sentences, quoted, update=("sentences",))
    if analysed:
        rescore(connection, analysed)


def remove(connection: Connection, article_id: int, origin: str, author: str) -> bool:
    """Delete a reference and update the scores. Returns whether there was one."""
    analysed = lock(connection, [article_id])
    removal = delete(reference_summaries).filter_by(article_id=article_id, origin=origin, author=author)
    removed = connection.execute(removal).rowcount > 0
    if removed and analysed:
        rescore(connection, analysed)
    return removed


def lock(connection: Connection, ids: Collection[int]) -> list[int]:
    """Lock the articles until the commit, and return the ids of the analysed ones."""
    return [row.id for row in connection.execute(_LOCK, {"ids": list(ids)}) if row.analysed_at]
