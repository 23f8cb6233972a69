"""Ringkas beside the peer stack, on the same real articles in one run: `python -m benchmarks.speed`."""

import argparse
import csv
import pickle
import random
import statistics
import time
from collections.abc import Callable, Sequence
from multiprocessing import get_context
from typing import Any

from benchmarks.processes import level_the_field, measure, scratch
from training.corpora import folder, rows

Row = dict[str, Any]
_WARM_UP = 300
_BODY_ONLY = "  with the peer reading only the body"
_STRIDE = 50  # the two sides take turns, so that the machine's moods fall on both


def real_articles(count: int) -> list[Row]:
    """From the test sets, which no model or rule was tuned on, in a fixed order."""
    detik = [{"title": row["title"], "text": "\n".join(row["sentences"])} for row in rows("summaries_detik")]
    found = [*rows("topics_test"), *detik]
    found += rows("articles_unlabelled")[: max(count + 100 - len(found), 0)]
    return random.Random(1).sample([row for row in found if len(row["text"]) > 300], count)


def _peer_classifier() -> Any:
    from benchmarks.peers import train_classifier

    return train_classifier(random.Random(1).sample(rows("topics_train"), 3000))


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
    import ringkas
    from benchmarks.peers import Peers

    peers, articles = Peers(_peer_classifier()), real_articles(count)
    sides = (
        lambda row: peers.analyze(row["text"], row["title"]),
        lambda row: ringkas.analyze(row["text"], row["title"]),
    )
    _race(*sides, articles[:_WARM_UP])
    _show("analyze, CPU an article", *_race(*sides, articles[_WARM_UP:]))


def stemming(count: int) -> None:
    from benchmarks.peers import Peers
    from benchmarks.stems import news_words
    from ringkas.text.stemming import is_root, stem

    is_root("muat")
    peers, ours = _race(Peers().stem, stem, news_words())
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
    from tests.support.portal import REAL_PAGE_SIZE, Portal

    with Portal(REAL_PAGE_SIZE) as portal, scratch() as cli:
        portal.add_rows(real_articles(count))
        cli.config.write_text("[fetch]\ndelay_seconds = 0\n" + portal.settings())
        (cli.home / "model").write_bytes(pickle.dumps(_peer_classifier()))
        feeds = portal.feeds("antara") + portal.feeds("tribun")
        ours = measure(cli, "run", "--once")
        stored = cli("export").stdout.count('"full"')
        for work, reading in ("feed to stored row, CPU an article", "metadata"), (_BODY_ONLY, "body"):
            peers = measure(cli, "model", f"{reading}.db", reading, *feeds, module="benchmarks.peers")
            _show(work, 1000 * peers.cpu_seconds / count, 1000 * ours.cpu_seconds / count)
    print(
        f"  {stored} whole articles, {count / ours.seconds:.0f} a second, {ours.megabytes:.0f} MB at the peak"
    )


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
    parser.add_argument("--articles", type=int, default=3000)
    arguments = parser.parse_args()
    level_the_field()
    for name in arguments.parts or parts:
        # A process for each, so that no part finds its words cached by another.
        process = get_context("fork").Process(target=parts[name], args=[arguments.articles])
        process.start()
        process.join()


if __name__ == "__main__":
    main()
