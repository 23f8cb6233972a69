"""Times the evaluation queries as the archive grows: `python -m benchmarks.evaluation [SIZE...]`.

100 real articles are analysed by three methods, and their rows are copied to fill a year. Every article has
a written reference, picks and a section, which is the most that these queries can be given to do.
"""

import sys
import time
from contextlib import closing
from datetime import timedelta
from itertools import cycle, islice
from tempfile import TemporaryDirectory

import psutil
from sqlalchemy import bindparam, func, insert, select, update

from storage.archive import references
from storage.archive.references import Reference
from storage.database.connection import now
from storage.evaluation.summaries import compare_summaries
from storage.evaluation.topics import compare_topics
from storage.filters import Filters
from storage.tables import whole_schema
from tests.support.evaluation import batch
from tests.support.services import PostgreSQL
from tests.support.store import add_articles, context_for
from training.corpora import rows

REAL = 100
COPIED = "articles", "summaries", "summary_sentences", "summary_traits", "summary_scores", "classifications"
QUERIES = {
    "summaries": lambda connection: compare_summaries(connection, Filters()),
    "summaries by week": lambda connection: compare_summaries(connection, Filters(), by="week"),
    "topics by week": lambda connection: compare_topics(connection, Filters()),
    "summaries, last 7 days": lambda connection: compare_summaries(connection, Filters(since="7d")),
}


def fill(context):
    real = list(islice(rows("summaries_train"), REAL))
    sections = cycle(("nasional", "bisnis", "superskor", "seleb", "politik", "regional"))
    details = (
        {"text": " ".join(row["sentences"]), "sentences": row["sentences"], "section": next(sections)}
        for row in real
    )
    ids = add_articles(context, *details)
    given = [
        Reference(one, "imported", "1", row["summary"], row["extractive"][0])
        for one, row in zip(ids, real, strict=True)
    ]
    with context.database.write() as connection:
        references.save(connection, given)
    for method in "lead", "cosine":
        batch(context, method=method)


def grow(connection, size):
    tables = whole_schema().tables
    articles = tables["articles"]
    while (present := connection.scalar(select(func.max(articles.c.id)))) < size:
        for table in map(tables.get, COPIED):
            key = table.primary_key.columns[0]
            copies = select(*(column + present if column is key else column for column in table.c))
            connection.execute(insert(table).from_select(table.c, copies.where(key <= size - present)))
    moment = now()
    dates = [{"one": n, "dated_at": moment - timedelta(365 * (1 - n / size))} for n in range(1, size + 1)]
    connection.execute(update(articles).where(articles.c.id == bindparam("one")), dates)
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("ANALYZE")  # as autovacuum would have


def cpu_seconds(connection):
    """Of this process and of the server's, so that other load on the machine matters little."""
    if connection.dialect.name == "sqlite":
        return time.process_time()
    server = psutil.Process(connection.scalar(select(func.pg_backend_pid())))
    return time.process_time() + sum(server.cpu_times()[:2])


def best_time(database, query):
    times = []
    for _ in range(3):
        with database.read() as connection:
            start = cpu_seconds(connection)
            query(connection)
            times.append(cpu_seconds(connection) - start)
    return min(times)


def main(sizes):
    print("| Database | Articles |", " | ".join(QUERIES), "|")
    options = "fsync=off", "max_parallel_workers_per_gather=0"  # or some of the work would go uncounted
    with TemporaryDirectory() as folder, closing(PostgreSQL(*options)) as server:
        for name, url in ("SQLite", f"sqlite:///{folder}/store.db"), ("PostgreSQL", server.new_database()):
            context = context_for(url)
            fill(context)
            for size in sizes:
                with context.database.write() as connection:
                    grow(connection, size)
                times = (f"{best_time(context.database, query) * 1000:,.0f}" for query in QUERIES.values())
                print(f"| {name} | {size:,} |", " | ".join(times), "|", flush=True)
            context.database.close()


if __name__ == "__main__":
    main(sorted(map(int, sys.argv[1:])) or [100, 5_000, 50_000])
