"""A batch: queues its articles a few thousand at a time, behind all other analysis."""

from datetime import datetime

from ringkas.messages import Message, counted
from storage.archive import batches
from storage.queue import jobs, runs
from storage.queue.jobs import Kind, Priority
from storage.queue.runs import Run
from storage.results.kinds import load_analysers
from workers.context import Context
from workers.settings.schedules import Batch

_CHUNK = 5000


def step(context: Context, run: Run) -> str | None:
    scope = scope_of(Batch.model_validate(run.parameters), run.started_at)
    with context.database.read() as connection:
        queued = runs.count_queued(connection, run.id)
        if queued > _CHUNK:
            return None
        total = batches.count(connection, scope) if run.total is None else run.total
        ids = batches.next_ids(connection, scope, run.cursor, _CHUNK)
        if not ids and not queued:
            done, parked = (
                runs.load(connection, run.id).done,
                runs.count_queued(connection, run.id, parked=True),
            )
            outcome = Message("{articles} analysed", articles=counted(done))
            return (
                Message("{analysed}, {count:,} parked", analysed=outcome, count=parked) if parked else outcome
            )
    if ids:
        with context.database.write() as connection:
            jobs.enqueue(connection, Kind.ANALYSE, ids, priority=Priority.BATCH, run_id=run.id)
            runs.set_counts(connection, run.id, total=total, cursor=ids[-1])
    return None


def scope_of(batch: Batch, started_at: datetime) -> batches.BatchScope:
    analysers = load_analysers(batch.analysis).items()
    wanted = {kind: analyser for kind, analyser in analysers if kind.name in batch.only or not batch.only}
    return batches.BatchScope(batch.filters.pinned(started_at), started_at, wanted if batch.outdated else {})
