"""Waits for a backfill to end, doing its work in this process or leaving it to the Celery workers."""

import time
from collections.abc import Callable

from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.results.kinds import load_analysers
from workers.actions.backfilling import backfill_progress
from workers.backfill.progress import BackfillProgress
from workers.context import Context
from workers.engine.waiting import work_until

_SCOPE = Scope(kinds=(Kind.CRAWL, Kind.FETCH, Kind.ANALYSE))
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.25, 30
_PAUSE_PER_SECOND_OF_COUNTING = 20  # counting a large backfill's articles is not cheap


def wait_for_backfill(
    context: Context, backfill_id: int, on_progress: Callable[[BackfillProgress], None], *, here: bool
) -> BackfillProgress:
    """Return its progress once it has ended, or as it stands after a signal."""
    next_count = 0.0

    def ended() -> bool:
        nonlocal next_count
        if (start := time.monotonic()) < next_count:
            return False
        on_progress(progress := backfill_progress(context, backfill_id))
        pause = _PAUSE_PER_SECOND_OF_COUNTING * (time.monotonic() - start)
        next_count = time.monotonic() + min(max(pause, _SHORTEST_PAUSE), _LONGEST_PAUSE)
        return not progress.running

    if here:
        load_analysers(context.settings.analysis)  # report a wrong model path before any request
        _ = context.client  # made before the threads that share it
    work_until(context, _SCOPE, ended, here=here)
    return backfill_progress(context, backfill_id)
