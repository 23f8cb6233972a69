"""Looking after the pipeline: its runs, and the work that failed."""

from storage.ingestion.health import parked_articles
from storage.queue import jobs, runs
from workers.actions.transactions import reading, writing

list_parked = reading(parked_articles)
retry_failed = writing(jobs.retry_failed)
load_run = reading(runs.load)
latest_runs = reading(runs.latest)
