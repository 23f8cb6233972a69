"""What grouping costs beside the rest of the analysis stage, and how quick a digest of a large archive is."""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from tempfile import TemporaryDirectory
from timeit import repeat
from unittest.mock import patch

from benchmarks import archive
from storage.database import now
from storage.filters import Filters
from storage.results import Analysed
from storage.stories.reading import load_story, top_stories
from storage.stories.trends import rising_terms
from tests.support.services import PostgreSQL
from tests.support.store import context_for
from training.stories import analyse, store
from training.story_pairs import Item, corpus
from workers.context import Context
from workers.stages import analyse as stage
from workers.stories.digests import build_digest
from workers.stories.grouping import assign_stories
from workers.stories.rendering import render

_ROUND = 2000


@contextmanager
def empty_store(postgresql: bool) -> Iterator[Context]:
    with ExitStack() as stack:
        if postgresql:
            url = stack.enter_context(closing(PostgreSQL())).new_database()
        else:
            url = f"sqlite:///{stack.enter_context(TemporaryDirectory())}/stories.db"
        context = context_for(url)
        with closing(context.database):
            yield context


def time_grouping(context: Context, items: Sequence[Item]) -> tuple[float, float]:
    """This process's CPU milliseconds an article: in grouping, and in the rest of storing and analysing."""
    spent = []

    def timed(connection, results: Sequence[Analysed]) -> None:
        start = time.process_time()
        assign_stories(connection, results)
        spent.append(time.process_time() - start)

    start = time.process_time()
    with patch.object(stage, "assign_stories", timed):
        store(context, items)
        analyse(context)
    total = time.process_time() - start
    return 1000 * sum(spent) / len(items), 1000 * (total - sum(spent)) / len(items)


def cost(context: Context) -> None:
    items = corpus("full texts")
    time_grouping(context, items[:-4000])  # loads the models
    grouping, rest = time_grouping(context, items[-4000:])
    print(f"grouping {grouping:.2f} ms, the rest {rest:.2f} ms an article: +{grouping / rest:.0%}")


def one_day(context: Context, size: int) -> None:
    """Rows with no date all fall on the day of their import. These mix real headlines and teasers."""
    chance, items = random.Random(0), corpus("teasers")
    for start in range(0, size, _ROUND):
        made = [
            replace(one, row=("feed_items", start + n), text=other.text, published_at=None)
            for n, (one, other) in enumerate(chance.sample(items, 2) for _ in range(_ROUND))
        ]
        grouping, rest = time_grouping(context, made)
        if start // _ROUND in (1, 5) or start + _ROUND >= size:
            print(f"after {start:>7,} rows: grouping {grouping:.2f} ms, +{grouping / rest:.0%}")
    with context.database.read() as connection:
        seconds = min(repeat(lambda: build_digest(connection, Filters()), number=1, repeat=2))
    print(f"digest of that day: {seconds:.1f} s")


def digest(context: Context, size: int) -> None:
    """The archive's last days get the real feed items, 1,500 a day, on top of its own articles."""
    archive.build(context, size)
    items = corpus("teasers")
    shift = now() + timedelta(days=1) - items[-1].published_at
    store(context, [replace(item, published_at=item.published_at + shift) for item in items])
    analyse(context)
    day, week = Filters(since="24h", until="0h"), Filters(since="7d", until="0h")
    with context.database.read() as connection:
        largest = top_stories(connection, day, 1)[0].id
        queries = {
            "top 20 stories of a day": lambda: top_stories(connection, day),
            "top 20 stories of a week": lambda: top_stories(connection, week),
            "one story": lambda: load_story(connection, largest),
            "rising terms": lambda: rising_terms(connection, day),
            "digest of a day": lambda: render(build_digest(connection, day), "html"),
            "... for a topic": lambda: build_digest(connection, replace(day, topics=("ekonomi",))),
            "... for a source": lambda: build_digest(connection, replace(day, sources=("tribun",))),
            "... for a query": lambda: build_digest(connection, replace(day, query="harga")),
        }
        for name, query in queries.items():
            print(f"{name:26} {1000 * min(repeat(query, number=1, repeat=7)):6.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("cost", "one-day", "digest"))
    parser.add_argument(
        "--size", type=int, help="articles; default 100,000 for one-day and 500,000 for digest"
    )
    parser.add_argument("--postgresql", action="store_true")
    arguments = parser.parse_args()
    with empty_store(arguments.postgresql) as opened:
        if arguments.what == "cost":
            cost(opened)
        elif arguments.what == "one-day":
            one_day(opened, arguments.size or 100_000)
        else:
            digest(opened, arguments.size or 500_000)
