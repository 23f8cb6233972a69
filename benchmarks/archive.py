"""A large archive, made cheaply: real articles are analysed once, then copied over dates and sources."""

import random
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    MetaData,
    Table,
    Text,
    cast,
    false,
    func,
    insert,
    literal,
    select,
    text,
)

from storage.database.connection import now
from storage.search.fulltext import index_of
from storage.search.name_terms import HAS_NAMES
from storage.search.terms import DIVIDER
from storage.tables.articles import articles, bodies
from storage.tables.base import Id, Moment
from storage.tables.evaluation import summary_traits
from storage.tables.names import article_names, names, quotations
from storage.tables.results import classifications, summaries
from storage.tables.search import entries, texts
from tests.support.store import add_articles
from training.corpora import rows
from workers.context import Context

ORIGINALS = 3000
DAYS = 730
SOURCES = {"tribun": 55, "antara": 30, "detik": 9, "kompas": 5, "tempo": 0.9, "warta": 0.1}
REGIONS = ("jatim", "jabar", "jateng", "bali", "sumut", "sulsel", "aceh", "riau", "kaltim", "papua")
_CHUNK = 2000

_copies = Table(
    "copies",
    MetaData(),
    *(Column(name, Id) for name in ("id", "original", "story_id")),
    *(Column(name, Text) for name in ("source", "region", "rare_words")),
    *(Column(name, Moment) for name in ("published_at", "dated_at")),
    prefixes=["TEMPORARY"],
)


def real_articles() -> list[dict[str, Any]]:
    found = [row for row in rows("topics_train") + rows("articles_unlabelled") if len(row["text"]) > 200]
    random.Random(0).shuffle(found)
    return [{name: row.get(name) for name in ("title", "text", "section")} for row in found]


def build(context: Context, size: int, *, whole: int | None = None) -> None:
    """Copies have all that searches and evaluations of one method read. They lack their chosen sentences.

    With `whole`, all but so many of the newest have only their headline, names and quotations.
    """
    old = {"origin": "import", "published_at": now() - timedelta(DAYS)}
    originals = add_articles(context, *(fields | old for fields in real_articles()[: min(ORIGINALS, size)]))
    plan = _plan(originals, size)
    with context.database.write() as connection:
        on_postgresql = connection.dialect.name == "postgresql"
        if on_postgresql:  # building its index at the end is several times quicker
            definition = connection.scalar(text("SELECT pg_get_indexdef('search_words'::regclass)"))
            connection.execute(text("DROP INDEX search_words"))
    while chunk := list(islice(plan, _CHUNK)):
        with context.database.write() as connection:
            _copy(connection, chunk, is_whole=whole is None or chunk[-1]["id"] > size - whole)
    with context.database.write() as connection:  # real archives gain a name with every other article
        rare = "nama " + cast(articles.c.id, Text)
        added = select(rare.label("key"), literal("person"), literal(""), rare, false()).where(
            articles.c.id % 2 == 0
        )
        connection.execute(insert(names).from_select(["key", "kind", "region", "name", "decided"], added))
    if on_postgresql:
        with context.database.writer.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.execute(text("SET maintenance_work_mem = '1GB'"))
            connection.execute(text(definition))
            connection.execute(text("ALTER INDEX search_words ALTER COLUMN 1 SET STATISTICS 0"))
            connection.execute(select(func.setval("articles_id_seq", max(originals) + size)))
            connection.execute(text("VACUUM ANALYZE"))  # as autovacuum would have


def _plan(originals: list[int], size: int) -> Iterator[dict[str, Any]]:
    """In order of time but for some hours' jitter. A third repeat the article before, as a story."""
    chance, start = random.Random(0), now() - timedelta(DAYS)
    original = story = 0
    for n in range(len(originals), size):
        if not story or chance.random() > 1 / 3:
            original, story = chance.choice(originals), 10**9 + n
        source = chance.choices(list(SOURCES), list(SOURCES.values()))[0]
        moment = start + timedelta(DAYS * n / size - chance.random() / 8)
        # Real vocabulary keeps growing with an archive, by names and slips.
        rare_words = "".join(f"nama{int(2_000_000 ** chance.random())} " for _ in range(4))
        yield {
            "id": max(originals) + 1 + n - len(originals),
            "original": original,
            "story_id": story,
            "source": source,
            "region": chance.choice(REGIONS) if source == "tribun" and chance.random() < 0.7 else None,
            "rare_words": rare_words,
            "published_at": moment,
            "dated_at": moment,
        }


def _copy(connection: Connection, chunk: list[dict[str, Any]], *, is_whole: bool) -> None:
    _copies.create(connection)
    connection.execute(insert(_copies), chunk)
    of_text = (bodies, summaries, summary_traits, classifications) if is_whole else ()
    for table in articles, article_names, quotations, *of_text:
        identity = "id" if table is articles else "article_id"
        replaced = dict(_copies.c.items()) if table is articles else {identity: _copies.c.id}
        source = select(*(replaced.get(column.name, column) for column in table.c))
        source = source.join_from(_copies, table, table.c[identity] == _copies.c.original)
        connection.execute(insert(table).from_select(list(table.c), source.order_by(_copies.c.id)))
    key, its_key = (
        select(entries.c.key).filter_by(article_id=column).correlate(_copies).scalar_subquery()
        for column in _copies.c["id", "original"]
    )
    kept = index_of(connection).terms if is_whole else _without_body(connection)
    terms = select(kept).where(texts.c.key == its_key).scalar_subquery()
    terms = " " + _copies.c.rare_words + func.ltrim(terms)
    stored = func.compress(terms) if connection.dialect.name == "sqlite" else terms
    source = select(key.label("key"), stored).order_by("key")
    connection.execute(insert(texts).from_select(["key", "terms"], source))
    _copies.drop(connection)


def _without_body(connection: Connection) -> ColumnElement[str]:
    """Padded as `index_articles` does. Shorter terms would stay in their rows, and slow every lookup."""
    index = index_of(connection)
    terms, find = index.terms, index.position
    title = func.substr(terms, 1, find(terms, f" {DIVIDER} ") + 1, type_=Text)
    return title + func.substr(terms, find(terms, f" {HAS_NAMES} "), type_=Text) + " " * index.padding
