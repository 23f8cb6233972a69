"""The full-text index."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ringkas.text.document import Document
from storage.articles import Article


def index_articles(connection: Connection, entries: Sequence[tuple[Article, Document]]) -> None:
    """Index these articles, replacing what an earlier revision left."""
