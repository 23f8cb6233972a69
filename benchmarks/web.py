"""Times of each API route and page, over HTTP: `python -m benchmarks.web --help`."""

import argparse
import re
import statistics
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil

from tests.support.command import Command
from tests.support.newsroom import RICE, stock
from tests.support.services import wait_until

SETTINGS = 'sources = []\n[[watchlists]]\nname = "banjir"\nquery = "banjir"\n'
SEARCHES = ("", "?q=banjir", "?q=indonesia", "?q=banjir&order=relevance", "?topic=ekonomi", "?fold=true")
ROUTES = (
    *(
        "/healthz",
        "/metrics",
        "/api/status",
        "/api/parked",
        "/api/filters",
        "/api/studies",
        "/api/watchlists",
    ),
    *(f"/api/articles{search}" for search in SEARCHES),
    *("/api/articles/{id}", "/api/counts?q=banjir", "/api/counts?by=topic", "/api/feed?q=banjir"),
    *("/api/stories", "/api/stories/{story_id}", "/api/rising", "/api/digest"),
    *("/api/watchlists/banjir", "/api/watchlists/banjir/feed", "/api/summarize", "/api/classify"),
    *("/api/evaluation/summaries?since=30d", "/api/evaluation/topics?since=30d"),
    *(f"/{search}" for search in SEARCHES),
    *("/articles/{id}", "/stories", "/stories?q=takadakatanya", "/stories/{story_id}", "/digest"),
    *("/watchlists", "/watchlists/banjir", "/evaluation", "/evaluation/topics"),
    *("/studies", "/status", "/summarize", "/api"),
)
POSTED: dict[str, dict[str, Any]] = {
    "/api/summarize": {"json": RICE},
    "/api/classify": {"json": RICE},
    "/summarize": {"data": RICE},
}
PATIENCE = 5  # seconds: a slow route gets fewer rounds


@contextmanager
def served(url: str) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with TemporaryDirectory() as folder, closing(Command(Path(folder))) as command:
        command.config.write_text(SETTINGS)
        command.env["RINGKAS_DATABASE_URL"] = url
        process = command.start("serve", "--port", 0)
        base = wait_until(lambda: re.search(r"http://[\d.:]+", process.log.read_text()), what="the start")[0]
        with httpx.Client(base_url=base, trust_env=False, timeout=600) as client:
            yield client, psutil.Process(process.pid)


def measure(url: str, rounds: int, only: str) -> None:
    """The first call of each warms the caches and is not counted. Nothing is written to the store."""
    with served(url) as (client, server):
        newest = client.get("/api/articles?limit=1").json()["articles"][0]
        print(f"\n{client.get('/api/status').json()['articles']:,} articles")
        print(f"  {'ms':44} {'median':>8} {'worst':>8} {'server CPU':>11}")
        for route in (route for route in ROUTES if re.search(only, route)):
            request = client.build_request(
                "POST" if route in POSTED else "GET", route.format(**newest), **POSTED.get(route, {})
            )
            client.send(request).raise_for_status()
            times: list[float] = []
            used = sum(server.cpu_times()[:2])
            while len(times) < rounds and sum(times) < 1000 * PATIENCE:
                started = time.perf_counter()
                client.send(request).raise_for_status()
                times.append(1000 * (time.perf_counter() - started))
            used = 1000 * (sum(server.cpu_times()[:2]) - used) / len(times)
            print(f"  {route:44} {statistics.median(times):8.1f} {max(times):8.1f} {used:11.1f}", flush=True)
        print(f"  the server's memory: {server.memory_info().rss / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", nargs="*", metavar="URL", help="large stores, besides the sample one")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--only", default="", metavar="PATTERN", help="routes that match it")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        samples = f"sqlite:///{folder}/samples.db"
        stock(samples)[0].database.close()
        for url in samples, *arguments.stores:
            measure(url, arguments.rounds, arguments.only)


if __name__ == "__main__":
    main()
