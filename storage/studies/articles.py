"""Loading the article that a person is about to judge."""

from sqlalchemy import Connection

from ringkas.errors import NotFoundError
from storage.archive import articles, references
from storage.archive.articles import Article
from storage.filters import LARGEST_ID


def load_article(connection: Connection, article_id: int, *, lock: bool = False) -> Article:
    """With `lock`, nobody else can change the article until the transaction ends."""
    ids = [article_id] if 0 < article_id <= LARGEST_ID else []
    if lock:
        references.lock(connection, ids)
    if not (found := articles.load(connection, ids)):
        raise NotFoundError("there is no article {id}; it may have been pruned", id=article_id)
    return found[article_id]
