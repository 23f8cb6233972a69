"""Where the CPU goes between feed and stored row, in one thread."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from benchmarks.processes import scratch
from tests.support.portal import REAL_PAGE_SIZE, Portal
from tests.support.store import context_for, drain
from workers.engine.tick import prepare

# Each stage is the time inside these functions, less the time inside any other that is listed.
_STAGES = {
    "HTTP": ["scraper.http.client:Client.get"],
    "reading feeds": ["workers.stages.poll:read_listing"],
    "parsing HTML and extracting": ["workers.stages.fetch:fetch_article"],
    "preprocessing": ["storage.results.saving:preprocess"],
    "summarizing": ["ringkas.summaries.summarizer:summarize_document"],
    "classifying": ["ringkas.topics.classifier:classify_document"],
    "names": ["ringkas.entities.finder:find_document_entities"],
    "quotations": ["ringkas.quotes.finder:find_document_quotes"],
    "tone": ["ringkas.tone.classifier:tone_of"],
    "search index": ["workers.stages.analyse:index_articles"],
    "stories and watchlists": [
        "workers.stages.analyse:assign_stories",
        "workers.stages.analyse:queue_alerts",
    ],
}
_REST = "articles, results and the queue in SQL"


def report(articles: Sequence[dict[str, Any]]) -> None:
    spent = Counter[str]()
    inside = [_REST]

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any, **options: Any) -> Any:
            inside.append(stage)
            start = time.thread_time()
            try:
                return function(*arguments, **options)
            finally:
                took = time.thread_time() - start
                spent[inside.pop()] += took
                spent[inside[-1]] -= took

        return wrapper

    for stage, places in _STAGES.items():
        for place in places:
            module, _, path = place.partition(":")
            holder, _, name = path.rpartition(".")
            owner = getattr(import_module(module), holder) if holder else import_module(module)
            setattr(owner, name, timed(stage, getattr(owner, name)))

    logging.disable(logging.INFO)
    with Portal(REAL_PAGE_SIZE) as portal, scratch() as cli:
        portal.add_rows(articles)
        sources = [{"name": name, "feeds": portal.feeds(name)} for name in ("antara", "tribun")]
        context = context_for(cli.env["RINGKAS_DATABASE_URL"], sources=sources, fetch={"delay_seconds": 0})
        prepare(context)
        start = time.thread_time()
        drain(context)
        total = time.thread_time() - start
    spent[_REST] += total
    for stage, seconds in spent.most_common():
        print(f"  {stage:50} {1000 * seconds / len(articles):5.2f} ms {seconds / total:5.0%}", flush=True)
