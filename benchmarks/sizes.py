"""Every command on small and large inputs, with its peak memory: `python -m benchmarks.sizes`."""

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

import ringkas
from benchmarks.processes import level_the_field, measure, scratch
from storage.queue.claims import Scope
from tests.support.command import Command
from tests.support.portal import Portal
from tests.support.store import context_for
from training.corpora import folder, rows
from workers.engine.tick import prepare, tick

_A_DAY = 1000


def texts() -> None:
    """Each at a tenth of its size too, to show that the time grows no faster than the input."""
    words = " ".join(row["text"] for row in rows("articles_unlabelled")[:400]).split()
    kinds = {
        "news, 100 words": lambda share: " ".join(words[60_000:][: int(100 * share)]),
        "news, 50,000 words": lambda share: " ".join(words[: int(50_000 * share)]),
        **{
            f"{unit!r} over and over, 500 KB": lambda share, unit=unit: (
                "Isi " + unit * int(500_000 * share / len(unit))
            )
            for unit in ("a", ".", '"', "Jl. H. ", "S.Pd., ", "a-")
        },
    }
    ringkas.analyze("Harga naik.")
    for name, make in kinds.items():
        times = []
        for text in make(0.1), make(1):
            start = time.process_time()
            ringkas.analyze(text)
            times.append(1000 * (time.process_time() - start))
        print(f"analyze {name:36} {times[1]:8.1f} ms; at a tenth of the size {times[0]:7.1f} ms", flush=True)


def many_articles(count: int) -> Iterator[tuple[str, list[str]]]:
    """Real articles; on each further round with another half and with new names, as news brings them."""
    real = [row for row in rows("topics_train") + rows("articles_unlabelled") if len(row["text"]) > 600]
    chance = random.Random(0)
    for n in range(count):
        row, other = real[n % len(real)], chance.choice(real)
        names = ", ".join("".join(chance.choices("aiueokrstnmbd", k=8)).title() for _ in range(5))
        halves = row["text"][: len(row["text"]) // 2], other["text"][len(other["text"]) // 2 :]
        yield row["title"], [*([row["text"]] if n < len(real) else halves), f"Hadir pula {names}."]


def _follow(cli: Command, count: int) -> None:
    """From the feeds, a thousand articles to a day, watching the memory as it goes."""
    with Portal() as portal:
        start = datetime.now(UTC).replace(microsecond=0) - timedelta(days=count / _A_DAY)
        for n, (title, text) in enumerate(many_articles(count)):
            portal.add(
                title, text, feeds=[f"/feed-{n // 200}.xml"], published_at=start + timedelta(days=n / _A_DAY)
            )
        cli.config.write_text('log_level = "error"\n[fetch]\ndelay_seconds = 0\n' + portal.settings("antara"))
        process, began, samples = cli.start("run", "--once"), time.perf_counter(), []
        while process.poll() is None:
            samples.append(psutil.Process(process.pid).memory_info().rss / 1e6)
            time.sleep(0.1)
    fifths = [max(samples[len(samples) * n // 5 : len(samples) * (n + 1) // 5 + 1]) for n in range(5)]
    memory = ", ".join(f"{megabytes:.0f}" for megabytes in fifths)
    print(
        f"{'run --once':44} {time.perf_counter() - began:7.2f} s; MB in each fifth of it: {memory}",
        flush=True,
    )


def _time(cli: Command, *arguments: object) -> None:
    cost = measure(cli, *arguments)
    name = " ".join(getattr(argument, "name", str(argument)) for argument in arguments)
    print(f"{name:44} {cost.seconds:7.2f} s {cost.megabytes:5.0f} MB", flush=True)


def store(count: int) -> None:
    print(f"\n{count:,} articles")
    with scratch() as cli:
        _follow(cli, count)
        for arguments in (
            ["status"],
            ["search", "harga"],
            ["digest"],
            ["evaluate", "stored"],
            ["backup", "saved.db"],
        ):
            _time(cli, *arguments)
        for format in "jsonl", "csv", "xlsx":
            _time(cli, "export", "-o", f"all.{format}")
        cli.env["RINGKAS_DATABASE_URL"] = f"sqlite:///{cli.home}/imported.db"
        _time(cli, "import", "all.jsonl")
        _time(cli, "import", "all.csv")  # all known by now, so this is the reading alone


def models() -> None:
    print()
    data = folder() / "data"
    with scratch() as cli:
        _time(cli, "evaluate", "stems", data / "stems_unimorph.tsv")
        _time(cli, "evaluate", "summaries", data / "summaries_test.jsonl.gz")
        _time(cli, "evaluate", "topics", data / "topics_test.jsonl.gz")
        _time(cli, "train", data / "topics_train.jsonl.gz", "-o", "own.npz")


def ticks(archive: Path | None) -> None:
    """With 500 feeds on as many sites, all due. Nothing is requested: the tick only finds the work."""
    sources = [{"name": f"s{n}", "feeds": [f"http://127.0.0.1:{10_000 + n}/rss"]} for n in range(500)]
    with scratch() as cli:
        for path in filter(None, (cli.home / "empty.db", archive)):
            context = context_for(f"sqlite:///{path}", sources=sources)
            prepare(context)
            times = []
            for _ in range(50):
                start = time.process_time()
                tick(context, Scope())
                times.append(1000 * (time.process_time() - start))
            prepare(context_for(f"sqlite:///{path}"))
            print(f"a tick with 500 feeds on {path.name:20} {statistics.median(times):6.1f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=100_000, help="in the large store")
    parser.add_argument("--archive", type=Path, help="an SQLite store kept by benchmarks.queries, to tick on")
    arguments = parser.parse_args()
    level_the_field()
    texts()
    ticks(arguments.archive)
    models()
    store(100)
    store(arguments.articles)


if __name__ == "__main__":
    main()
