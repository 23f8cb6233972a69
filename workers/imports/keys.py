"""Choose the key under which each imported row is looked up and stored."""

from collections.abc import Sequence

from sqlalchemy import Connection

from scraper.identity import edition_key
from storage.archive import articles
from storage.archive.articles import Article
from workers.files.records import Record
from workers.imports.conversion import Converter
from workers.imports.mending import contradicts, has_same_text


def choose_keys(
    connection: Connection, rows: Sequence[tuple[Record, Article]], converter: Converter
) -> list[str]:
    """Of each row's keys, the one that is stored already, else the first.

    Another day's text at a link that is taken gets the key of that day's edition.
    """
    candidates = [converter.keys(article) for _, article in rows]
    found = articles.find_by_keys(connection, [key for keys in candidates for key in keys])
    stored = articles.load(connection, set(filter(None, found.values())))
    holders = {key: stored[article_id] for key, article_id in found.items() if article_id}
    chosen = []
    for (record, article), keys in zip(rows, candidates, strict=True):
        key = next((key for key in keys if key in holders), keys[0])
        holder = holders.setdefault(key, article)
        if article.published_at and holder.published_at and holder.content == article.content == "full":
            own = edition_key(key, article.published_at)
            differs = not has_same_text(holder, article) if record.exported else contradicts(holder, article)
            if differs and own != edition_key(key, holder.published_at):
                key = own
        chosen.append(key)
    return chosen
