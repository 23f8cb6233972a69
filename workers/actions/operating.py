"""Looking after the pipeline: its runs, and the work that failed."""

from collections.abc import Iterable

from sqlalchemy import Connection

from storage.ingestion.health import parked_articles
from storage.queue import jobs, runs
from storage.watchlists.history import DeliveryRecord, deliveries_with
from workers.actions.transactions import reading, writing

list_parked = reading(parked_articles)
retry_failed = writing(jobs.retry_failed)
load_run = reading(runs.load)
latest_runs = reading(runs.latest)


@reading
def run_deliveries(connection: Connection, shown: Iterable[runs.Run]) -> dict[int, list[DeliveryRecord]]:
    """What became of each run's message. A run only queues it, and a destination may then refuse it."""
    return {run.id: deliveries_with(connection, run.message_key) for run in shown if run.schedule}
