"""Writing the full-text index."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from ringkas.text.document import Document
from storage.archive.articles import Article
from storage.database.bulk import among
from storage.search.fulltext import index_of
from storage.search.name_terms import name_terms
from storage.search.terms import document_terms
from storage.tables.search import entries as entry_rows
from storage.tables.search import texts

_KEYS = (
    select(entry_rows.c.key, entry_rows.c.article_id, texts.c.terms)
    .outerjoin_from(entry_rows, texts, texts.c.key == entry_rows.c.key)
    .where(among(entry_rows.c.article_id))
    .order_by(entry_rows.c.key)
)
# RETURNING makes SQLAlchemy batch the rows. FTS5 starts a new segment for each statement or unsorted key.
_ADD = insert(texts).returning(texts.c.key)


def index_articles(connection: Connection, entries: Sequence[tuple[Article, Document]]) -> None:
    """Index these analysed articles. One that is in the index is rewritten only if its terms changed."""
    if not entries:
        return
    width = index_of(connection).padding
    documents = {article.id: document for article, document in entries}
    names = name_terms(connection, documents)
    terms = {one: document_terms(document, names[one]).ljust(width) for one, document in documents.items()}
    found = connection.execute(_KEYS, {"ids": list(terms)}).all()
    changed = [row for row in found if row.terms != terms[row.article_id]]
    if stale := [row.key for row in changed if row.terms is not None]:
        connection.execute(delete(texts).where(texts.c.key.in_(stale)))
    if changed:
        connection.execute(_ADD, [{"key": row.key, "terms": terms[row.article_id]} for row in changed]).all()
