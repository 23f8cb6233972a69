"""Query times on a large archive while ingestion writes: `python -m benchmarks.queries --help`."""

import argparse
import itertools
import multiprocessing
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Any

from benchmarks import names
from benchmarks.archive import DAYS, ORIGINALS, build, real_articles
from benchmarks.names import Case
from storage.database.connection import now
from storage.filters import Filters
from storage.search.counts import GROUPS, count, count_by
from storage.search.details import load_details
from storage.search.facets import filter_values
from storage.search.hits import search
from storage.search.paging import Position
from storage.tables.search import LAST_KEY, key_at
from tests.support.services import PostgreSQL
from tests.support.store import add_articles, context_for
from workers.context import Context

LAST_YEAR = {"since": "400d", "until": "370d"}
FILTERS: tuple[dict[str, Any], ...] = (
    {},
    {"topics": ("ekonomi",)},
    {"topics": ("hukum", "politik"), "min_confidence": 0.9},
    {"sources": ("warta",)},
    {"sources": ("tribun",), "topics": ("sains",)},
    {"regions": ("national",)},
    {"regions": ("regional",), "since": "7d"},
    {"regions": ("bali",), "sources": ("antara",)},  # there are none
    {"sections": ("NASIONAL",)},
    {"method": "learned", **LAST_YEAR},
    {"method": "dice"},  # there are none
)
QUERIES = (
    *("yang", "tahun", "indonesia", "mengatakan", "pemerintah", "Prabowo", "banjir", "Pertamina", "nama4242"),
    *("kenaikan harga", "pemerintah daerah ekonomi", "covid-19", "anak-anak", "jum'at", "takadakatanya"),
    *('"rumah sakit"', '"di Jakarta"', '"harga BBM" OR Pertamina', "polisi -Jakarta", "-indonesia"),
    *('"tahun indonesia"', '"yang dan"', '"yang di dan"'),  # common words that seldom or never meet
)
NARROWED = tuple(itertools.product(("yang", "banjir"), (FILTERS[1], FILTERS[3], FILTERS[4], LAST_YEAR)))
TARGETS = {
    "lists and filters": 50,
    "deep pages": 50,
    "text search": 200,
    "by relevance": 200,
    "counts": 200,
} | names.TARGETS
ARRIVALS = 10  # articles, twice a second


def cases() -> Iterator[Case]:
    deep = Position(LAST_KEY, key_at(now() - timedelta(DAYS * 0.9))).cursor()
    yield "lists and filters", "filter values", filter_values
    yield "lists and filters", "one article", partial(load_details, article_id=7)
    yield "lists and filters", "folded", partial(search, filters=Filters(), fold=True)
    texts = [{"query": query} for query in QUERIES] + [{"query": q} | fields for q, fields in NARROWED]
    for fields in *FILTERS, *texts:
        filters, name = Filters(**fields), " ".join(map(str, fields.values()))
        page = partial(search, filters=filters)
        if filters.query:
            yield "text search", name, page
            yield "text search", f"{name} deep", partial(page, cursor=deep)
            yield "text search", f"{name} folded", partial(page, fold=True)
            yield "by relevance", name, partial(page, order="relevance")
        else:
            yield "lists and filters", name, page
            yield "deep pages", name, partial(page, cursor=deep)
        yield "counts", name, partial(count, filters=filters)
        for by in GROUPS:
            yield "counts", f"{name} by {by}", partial(count_by, filters=filters, by=by)
    yield from names.cases()


def measure(context: Context, rounds: int, slowest: int) -> None:
    """The first round warms the caches and is not counted."""
    by_case = defaultdict(list)
    for _, (kind, name, call) in itertools.product(range(rounds + 1), cases()):
        started = time.perf_counter()
        with context.database.read() as connection:
            call(connection)
        by_case[kind, name].append(1000 * (time.perf_counter() - started))
    print(f"  {'ms':18} {'queries':>8} {'median':>7} {'p95':>7} {'worst':>7} {'target':>7}")
    for kind, target in TARGETS.items():
        its_cases = {name: taken[1:] for (its_kind, name), taken in by_case.items() if its_kind == kind}
        times = list(itertools.chain(*its_cases.values()))
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"  {kind:18} {len(times):8} {median:7.1f} {p95:7.1f} {max(times):7.1f} {target:7}")
        for name in sorted(its_cases, key=lambda name: -min(its_cases[name]))[:slowest]:
            print(f"      {min(its_cases[name]):7.1f} at best: {name}")


def ingest(url: str, started: Event, stop: Event) -> None:
    context, fresh = context_for(url), itertools.cycle(real_articles()[ORIGINALS:])
    while not stop.wait(0.5):
        add_articles(context, *itertools.islice(fresh, ARRIVALS))
        started.set()


@contextmanager
def ingesting(url: str) -> Iterator[None]:
    spawning = multiprocessing.get_context("spawn")
    started, stop = spawning.Event(), spawning.Event()
    writer = spawning.Process(target=ingest, args=(url, started, stop))
    writer.start()
    try:
        while writer.is_alive() and not started.wait(1):
            pass
        yield
    finally:
        stop.set()
        writer.join()
    if writer.exitcode:
        raise SystemExit("ingestion failed, so these times do not count")


@contextmanager
def sqlite(folder: Path) -> Iterator[str]:
    yield f"sqlite:///{folder}/ringkas.db"


@contextmanager
def postgresql(folder: Path) -> Iterator[str]:
    """A server with default settings, whose data lives in the folder."""
    server, kept = PostgreSQL(), folder / "postgresql"
    server.stop("fast")
    (server.folder / "data").rename(server.folder / "empty")
    if not kept.exists():
        shutil.move(server.folder / "empty", kept)
    (server.folder / "data").symlink_to(kept)
    server.start()
    try:
        yield f"postgresql://ringkas@127.0.0.1:{server.port}/postgres"
    finally:
        server.stop("fast")
        server.close()


def main() -> None:
    stores = {"sqlite": sqlite, "postgresql": postgresql}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=500_000, help="articles in the archive")
    parser.add_argument("--whole", type=int, help="give only this many a body: quicker, and enough for names")
    parser.add_argument("--keep", "--reuse", type=Path, help="build the stores here, or use those that are")
    parser.add_argument("--only", choices=stores)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--slowest", type=int, default=0, help="list this many queries of each kind")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = (arguments.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        Path(temporary).chmod(0o755)  # PostgreSQL may run as another user
        for name in [arguments.only] if arguments.only else stores:
            with stores[name](folder) as url:
                context = context_for(url)
                if not _size(context):
                    build(context, arguments.rows, whole=arguments.whole)
                print(f"{name}, {_size(context):,} articles", flush=True)
                with ingesting(url):
                    measure(context, arguments.rounds, arguments.slowest)
                context.database.close()


def _size(context: Context) -> int:
    with context.database.read() as connection:
        return count(connection, Filters()).total


if __name__ == "__main__":
    main()
