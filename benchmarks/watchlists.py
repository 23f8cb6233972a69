"""What ten watchlists add to analysing an article: `python -m benchmarks.watchlists [--postgresql]`."""

import sys
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import islice
from typing import Any
from unittest.mock import patch

from sqlalchemy import func, select

from storage.database import now
from storage.jobs import Kind
from storage.tables.watchlists import matches
from tests.support.receivers import SECRET
from tests.support.services import PostgreSQL
from tests.support.store import add_articles, context_for, drain
from training.corpora import rows
from workers.stages import analyse
from workers.watchlists.matching import queue_alerts

ARTICLES = 600
WATCHLISTS: list[dict[str, Any]] = [
    {"query": '"Pertamina" OR "harga BBM"'},
    {"query": '"Bank Indonesia" "suku bunga"'},
    {"query": "banjir OR longsor", "filters": {"regions": ["national"]}},
    {"query": "KPK tersangka"},
    {"query": "Telkom OR Telkomsel OR Indihome"},
    {"query": "kenaikan harga beras"},
    {"query": "Garuda -timnas", "filters": {"topics": ["ekonomi"]}},
    {"query": '"makan bergizi gratis" OR MBG'},
    {"query": "nikel (tambang OR smelter)"},
    {"query": "gempa BMKG"},
]


def measure(database_url: str, bundle: int) -> str:
    """Nothing is sent: only the analysis stage runs."""
    hook = {"name": "hook", "type": "webhook", "url": "http://127.0.0.1/", "secret": SECRET}
    watchlists = [one | {"name": f"list {n}", "destinations": ["hook"]} for n, one in enumerate(WATCHLISTS)]
    context = context_for(database_url, watchlists=watchlists, destinations=[hook])
    sample = [
        {"title": row["title"], "text": row["text"], "published_at": now()}
        for row in islice(rows("articles_unlabelled"), 0, 8 * (ARTICLES + 20), 8)
    ]
    add_articles(context, *sample[:20])  # loads the models
    add_articles(context, *sample[20:], analyse=False)
    spent = 0.0

    def timed(*arguments: Any) -> None:
        nonlocal spent
        start = time.process_time()
        queue_alerts(*arguments)
        spent += time.process_time() - start

    with patch.object(analyse, "queue_alerts", timed), patch.object(analyse, "BUNDLE", bundle):
        start = time.process_time()
        drain(context, Kind.ANALYSE)
        whole = time.process_time() - start
    with closing(context.database), context.database.read() as connection:
        found = connection.scalar(select(func.count()).select_from(matches))
    each = spent / len(sample[20:]) * 1000
    return f"{bundle:>3} a bundle: {each:.3f} ms an article, +{spent / (whole - spent):.1%}; {found} matches"


def main() -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(closing(PostgreSQL())) if "--postgresql" in sys.argv else None
        for bundle in 100, 10, 1:
            print(measure(server.new_database() if server else f"sqlite:///{folder}/{bundle}.db", bundle))


if __name__ == "__main__":
    main()
