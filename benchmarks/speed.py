"""Ringkas beside the peer stack, on the same real articles in one run: `python -m benchmarks.speed`."""

import argparse
import csv
import random
import statistics
import time
from collections.abc import Callable, Sequence
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from benchmarks.processes import level_the_field, measure, scratch
from training.corpora import folder, rows

Row = dict[str, Any]
_SHORT_SET = 1000
_PEER_MODELS = Path(__file__).parents[1] / ".cache" / "peers"
_BODY_ONLY = "  with the peer reading only the body"
_STRIDE = 50  # the two sides take turns, so that the machine's moods fall on both


def real_articles(count: int) -> list[Row]:
    """From the test sets, which no model or rule was tuned on, in a fixed order."""
    detik = [{"title": row["title"], "text": "\n".join(row["sentences"])} for row in rows("summaries_detik")]
    found = [*rows("topics_test"), *detik]
    found += rows("articles_unlabelled")[: max(count + 100 - len(found), 0)]
    return random.Random(1).sample([row for row in found if len(row["text"]) > 300], count)


def short_articles() -> list[Row]:
    """The shorter half of a sample of Antara's and Tribun's articles."""
    found = [
        row
        for row in rows("topics_test") + rows("articles_unlabelled")
        if row["portal"].startswith(("antara", "tribun")) and len(row["text"]) > 300
    ]
    shorter = sorted(found, key=lambda row: len(row["text"]))[:_SHORT_SET]
    return random.Random(1).sample(shorter, len(shorter))


def _sets(count: int) -> dict[str, list[Row]]:
    return {"short": short_articles(), "long": real_articles(count)}


def _in_new_process(function: Callable[..., object], *arguments: object) -> None:
    """So that it finds no word cached and no model loaded by what ran before."""
    process = get_context("fork").Process(target=function, args=arguments)
    process.start()
    process.join()


def _train_peers() -> None:
    from benchmarks.peer_training import train

    _PEER_MODELS.mkdir(parents=True, exist_ok=True)
    train(_PEER_MODELS)


def _peer_models() -> Path:
    if not (_PEER_MODELS / "classifiers.pickle").exists():
        _in_new_process(_train_peers)
    return _PEER_MODELS


def _show(work: str, peers: float, ours: float, unit: str = "ms") -> None:
    print(
        f"{work:52} peers {peers:7.2f} {unit}   Ringkas {ours:6.3f} {unit}   {peers / ours:5.1f}x", flush=True
    )


def _race(
    peers: Callable[[Any], object], ours: Callable[[Any], object], inputs: Sequence[Any]
) -> tuple[float, float]:
    """Milliseconds of CPU for one input."""
    totals = [0.0, 0.0]
    for start in range(0, len(inputs), _STRIDE):
        for side, function in enumerate((peers, ours)):
            began = time.process_time()
            for one in inputs[start : start + _STRIDE]:
                function(one)
            totals[side] += time.process_time() - began
    return 1000 * totals[0] / len(inputs), 1000 * totals[1] / len(inputs)


def analysis(count: int) -> None:
    models = _peer_models()
    for name, articles in _sets(count).items():
        length = statistics.mean(len(row["text"]) for row in articles)
        print(f"The {name} set: {len(articles):,} articles of {length:,.0f} characters", flush=True)
        _in_new_process(_analyse, articles, models)


def _analyse(articles: Sequence[Row], models: Path) -> None:
    """Caches start cold. Start-up is importing, loading the models and the first article."""
    import numpy  # noqa: F401  (both sides need it, and only the first would pay)

    began = time.process_time()
    from benchmarks.peers import Peers

    peers = Peers(models)
    peers.analyze(articles[0]["text"], articles[0]["title"])
    peers_ready = time.process_time()
    from ringkas import analyze

    analyze(articles[0]["text"], articles[0]["title"])
    start_up = peers_ready - began, time.process_time() - peers_ready
    each = _race(
        lambda row: peers.analyze(row["text"], row["title"]),
        lambda row: analyze(row["text"], row["title"]),
        articles[1:],
    )
    _show("analyze, CPU an article", *each)
    _show("  with start-up", *(one + 1000 * s / len(articles) for one, s in zip(each, start_up, strict=True)))


def stemming(count: int) -> None:
    from benchmarks.peers import new_stemmer
    from benchmarks.stems import news_words
    from ringkas.text.stemming import is_root, stem

    is_root("muat")
    peers, ours = _race(new_stemmer(), stem, news_words())
    _show("stemming, CPU a word not seen before", 1000 * peers, 1000 * ours, "µs")


def extraction(count: int) -> None:
    import trafilatura

    from scraper.articles import extract_article

    captures = folder() / "captures"
    with (captures / "index.tsv").open() as index:
        pages = [
            ((captures / row["file"]).read_bytes(), row["url"])
            for row in csv.DictReader(index, delimiter="\t")
            if row["kind"] == "article" and not row["file"].startswith("other/")
        ]
    # Ringkas reads the title, time, author and tags either way.
    for work, metadata in (
        ("extraction, CPU a captured page", True),
        (_BODY_ONLY, False),
    ):
        sides = (
            lambda page, metadata=metadata: trafilatura.extract(
                page[0], include_comments=False, with_metadata=metadata
            ),
            lambda page: extract_article(*page),
        )
        _race(*sides, pages)
        _show(work, *_race(*sides, pages * 20))


def pipeline(count: int) -> None:
    for name, articles in _sets(count).items():
        print(f"The {name} set, from feed to stored row, start-up included", flush=True)
        _ingest(articles)


def _ingest(articles: Sequence[Row]) -> None:
    """Each run is a new process with a new database. Ringkas runs before each of the peers' two ways."""
    from tests.support.portal import REAL_PAGE_SIZE, Portal

    with Portal(REAL_PAGE_SIZE) as portal:
        portal.add_rows(articles)
        feeds = portal.feeds("antara") + portal.feeds("tribun")
        for work, reading in (_BODY_ONLY, "body"), ("  with the peer reading metadata too", "metadata"):
            with scratch() as cli:
                cli.config.write_text("[fetch]\ndelay_seconds = 0\n" + portal.settings())
                ours = measure(cli, "run", "--once")
                peers = measure(cli, _peer_models(), "peers.db", reading, *feeds, module="benchmarks.peers")
                stored = cli("export", process=True).stdout.count('"full"')
            _show(work, *(1000 * side.cpu_seconds / len(articles) for side in (peers, ours)))
    rate = len(articles) / ours.seconds
    print(f"  {stored} whole articles, {rate:.0f} a second, {ours.megabytes:.0f} MB at the peak", flush=True)


def workers(count: int) -> None:
    from benchmarks.workers import report

    report(real_articles(count))


def stages(count: int) -> None:
    from benchmarks.stages import report

    report(real_articles(count))


def commands(count: int) -> None:
    with scratch() as cli:
        cli("demo", "--keep", "ringkas.db")
        (cli.home / "article.txt").write_text(real_articles(1)[0]["text"])
        for arguments in ["--help"], ["summarize", "article.txt"], ["search", "banjir"]:
            seconds = statistics.median(measure(cli, *arguments).seconds for _ in range(9))
            print(f"ringkas {' '.join(arguments):44} {seconds:.2f} s", flush=True)


def main() -> None:
    parts = {
        part.__name__: part for part in (stemming, analysis, extraction, pipeline, stages, workers, commands)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; default: all")
    parser.add_argument("--articles", type=int, default=3000, help="in the long set")
    arguments = parser.parse_args()
    level_the_field()
    for name in arguments.parts or parts:
        _in_new_process(parts[name], arguments.articles)


if __name__ == "__main__":
    main()
