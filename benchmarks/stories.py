"""What stories and watchlists add to an article's cost, and how quick a digest of a large archive is."""

import argparse
import gc
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from itertools import product
from tempfile import TemporaryDirectory
from timeit import repeat
from typing import Any
from unittest.mock import patch

from benchmarks import archive, watchlists
from storage.database.connection import now
from storage.filters import Filters
from storage.stories.reading import load_story, top_stories
from storage.stories.trends import rising_terms
from storage.watchlists.matches import count_matches
from tests.support.services import PostgreSQL
from tests.support.store import add_articles, context_for
from training.stories import analyse, store
from training.story_pairs import Item, corpus
from workers.context import Context
from workers.stages import analyse as stage
from workers.stories.digests import build_digest
from workers.stories.rendering import render

_ROUND = 2000
_WARM_UP = 1500
_MEASURED = {100: 4000, 1: 500}  # articles, by how many are analysed together


@contextmanager
def empty_store(postgresql: bool, **settings: Any) -> Iterator[Context]:
    with ExitStack() as stack:
        if postgresql:
            url = stack.enter_context(closing(PostgreSQL())).new_database()
        else:
            url = f"sqlite:///{stack.enter_context(TemporaryDirectory())}/stories.db"
        context = context_for(url, **settings)
        with closing(context.database):
            yield context


@contextmanager
def timing(count: int) -> Iterator[Counter[str]]:
    """This process's CPU milliseconds for each of so many articles: in stories, watchlists, and the rest."""
    spent = Counter[str]()

    def timed(part: str, function: Callable[..., None]) -> Callable[..., None]:
        def wrapper(*arguments: Any) -> None:
            start = time.process_time()
            function(*arguments)
            spent[part] += 1000 * (time.process_time() - start) / count

        return wrapper

    with (
        patch.object(stage, "assign_stories", timed("stories", stage.assign_stories)),
        patch.object(stage, "queue_alerts", timed("watchlists", stage.queue_alerts)),
    ):
        start = time.process_time()
        yield spent
    spent["rest"] = 1000 * (time.process_time() - start) / count - spent.total()


def cost(postgresql: bool) -> None:
    """The rest is storing and analysing. It leaves out reading a feed or file, fetching, and logging."""
    gc.set_threshold(50_000)  # as the command does
    print("                 together  stories  watchlists  the rest   added")
    for name, (bundle, count) in product(("full texts", "teasers"), _MEASURED.items()):
        news = _as_news(corpus(name)[-_WARM_UP - count :], "teaser" if name == "teasers" else "full")
        with empty_store(postgresql, **watchlists.SETTINGS) as context:
            add_articles(context, *news[:_WARM_UP])
            start = now()
            gc.freeze()
            with patch.object(stage, "BUNDLE", bundle), timing(count) as spent:
                add_articles(context, *news[_WARM_UP:])
            with context.database.read() as connection:
                alerts = sum(count_matches(connection, start).values())
        stories, watching, rest = spent["stories"], spent["watchlists"], spent["rest"]
        print(
            f"{count:5} {name:10} {bundle:8} {stories:5.2f} ms {watching:8.2f} ms {rest:6.2f} ms "
            f"{(stories + watching) / rest:+7.1%}  ({alerts} alerts)",
            flush=True,
        )


def _as_news(items: Sequence[Item], content: str) -> list[dict[str, Any]]:
    """Dated from today on, so that each is matched against the watchlists, and as far apart as they were."""
    shift = timedelta(days=(now() - items[0].published_at).days + 1)
    return [
        {"source": one.source, "title": one.title, "text": one.text, "content": content}
        | {"published_at": one.published_at + shift}
        for one in items
    ]


def one_day(context: Context, size: int) -> None:
    """Rows with no date all fall on the day of their import. These mix real headlines and teasers."""
    chance, items = random.Random(0), corpus("teasers")
    for start in range(0, size, _ROUND):
        made = [
            replace(one, row=("feed_items", start + n), text=other.text, published_at=None)
            for n, (one, other) in enumerate(chance.sample(items, 2) for _ in range(_ROUND))
        ]
        with timing(_ROUND) as spent:
            store(context, made)
            analyse(context)
        if start // _ROUND in (1, 5) or start + _ROUND >= size:
            print(f"after {start:>7,} rows: grouping {spent['stories']:.2f} ms an article")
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
    if arguments.what == "cost":
        cost(arguments.postgresql)
    else:
        with empty_store(arguments.postgresql) as opened:
            if arguments.what == "one-day":
                one_day(opened, arguments.size or 100_000)
            else:
                digest(opened, arguments.size or 500_000)
