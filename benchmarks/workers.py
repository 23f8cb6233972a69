"""Celery, Redis and PostgreSQL: ingestion on two workers, and a batch on one process against in-process."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from datetime import datetime
from itertools import cycle
from typing import Any

from sqlalchemy import func, select, text

from benchmarks.processes import family, family_cpu, scratch
from storage.database.connection import Database
from storage.database.schema import open_database
from storage.tables.articles import articles as article_rows
from tests.support.command import Command
from tests.support.portal import REAL_PAGE_SIZE, Portal
from tests.support.services import PostgreSQL, Redis, wait_until

_SITES = 40


def report(articles: Sequence[dict[str, Any]]) -> None:
    count, redis = len(articles), Redis()
    try:
        with closing(PostgreSQL()) as server, Portal(REAL_PAGE_SIZE) as portal, scratch() as cli:
            portal.add_rows(articles)
            cli.config.write_text("[fetch]\ndelay_seconds = 0\n" + portal.settings())
            cli("run", "--once")
            on_sqlite = _batch_rate(cli)

            cli.env |= {"RINGKAS_DATABASE_URL": server.new_database(), "RINGKAS_BROKER_URL": redis.url}
            postmaster = int((server.folder / "data" / "postmaster.pid").read_text().split()[0])
            servers = {"Redis": [redis.process.pid], "PostgreSQL": [postmaster]}
            _ingest(cli, "unpaced", count, servers)
            on_postgresql = _batch_rate(cli, "--local")
            _start_workers(cli, 1, "--concurrency", 1)
            cli.start("scheduler")
            on_celery = _batch_rate(cli)
            cli.close()
            cli.env["RINGKAS_DATABASE_URL"] = server.new_database()
            _ingest_paced(cli, articles[: _SITES * 30], servers)
    finally:
        redis.stop()
    print(f"a batch on one Celery process: {on_celery:.0f} articles a second")
    for name, rate in ("SQLite", on_sqlite), ("PostgreSQL", on_postgresql):
        print(f"  {on_celery / rate:.0%} of the {rate:.0f} a second in process on {name}", flush=True)


def _start_workers(cli: Command, count: int, *options: object) -> list[int]:
    started = [cli.start("worker", *options) for _ in range(count)]
    wait_until(lambda: all(len(family(worker.pid)) > 1 for worker in started))
    time.sleep(1)
    return [worker.pid for worker in started]


def _ingest(cli: Command, name: str, count: int, servers: dict[str, list[int]]) -> None:
    database = open_database(cli.env["RINGKAS_DATABASE_URL"])
    empty = _size(database)
    parts = {"workers": _start_workers(cli, 2), **servers}
    before, start = {part: family_cpu(*pids) for part, pids in parts.items()}, time.perf_counter()
    cli.start("scheduler")

    def done() -> bool:
        with database.read() as connection:
            return connection.scalar(select(func.count(article_rows.c.analysed_at))) == count

    wait_until(done, 600)
    rate = count / (time.perf_counter() - start)
    print(f"feed to stored row on two Celery workers, {name}: {rate:.0f} a second")
    for part, pids in parts.items():
        print(f"  {part}: {1000 * (family_cpu(*pids) - before[part]) / count:.2f} ms of CPU an article")
    memory = [process.memory_full_info() for process in family(*parts["workers"])]
    shared = sum(getattr(one, "pss", one.rss) for one in memory) / 2e6
    print(f"  largest process {max(one.rss for one in memory) / 1e6:.0f} MB; a whole worker {shared:.0f} MB")
    print(f"  {(_size(database) - empty) / count / 1000:.1f} KB an article in PostgreSQL", flush=True)
    cli.close()


def _ingest_paced(cli: Command, articles: Sequence[dict[str, Any]], servers: dict[str, list[int]]) -> None:
    """As in real use: many sites, each giving one article at a time, so that little is bundled."""
    with ExitStack() as stack:
        portals = [stack.enter_context(Portal(REAL_PAGE_SIZE)) for _ in range(_SITES)]
        for row, portal in zip(articles, cycle(portals)):
            portal.add(row["title"], row["text"])
        sources = (
            f'[[sources]]\nname = "{portal.port}"\npublisher = "antara"\nfeeds = {portal.feeds()}\n'
            for portal in portals
        )
        cli.config.write_text("".join(sources))
        _ingest(cli, f"{_SITES} paced sites", len(articles), servers)


def _size(database: Database) -> int:
    with database.read() as connection:
        return int(connection.execute(text("SELECT pg_database_size(current_database())")).scalar_one())


def _batch_rate(cli: Command, *options: str) -> float:
    """From the run's own start and end, so that neither side pays for starting the command."""
    run = cli.json("batch", *options)
    started, finished = (datetime.fromisoformat(run[name]) for name in ("started_at", "finished_at"))
    return float(run["done"] / (finished - started).total_seconds())
