"""Restoring a backup, which is also how an SQLite store moves to PostgreSQL."""

from collections.abc import Callable
from pathlib import Path

from ringkas.text.document import preprocess
from storage.archive import articles
from storage.database.backups import restoring
from storage.database.connection import Database
from storage.search.index import index_articles

_CHUNK = 200


def restore(database: Database, backup: Path, advance: Callable[[int], None] = lambda count: None) -> int:
    """Returns the number of analysed articles. The search index is rebuilt: each database has its own."""
    count = after = 0
    with restoring(database, backup, advance) as connection:
        while chunk := articles.analysed_after(connection, after, _CHUNK):
            entries = [
                (article, preprocess(article.sentences or article.text, article.title)) for article in chunk
            ]
            index_articles(connection, entries)
            count, after = count + len(chunk), chunk[-1].id
            advance(len(chunk))
    return count
