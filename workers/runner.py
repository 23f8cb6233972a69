"""The pipeline in one process: a thread for each turn, so that a slow site holds up nothing else."""

import logging
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from queue import Empty, SimpleQueue

from storage import claims
from storage.claims import Scope
from storage.database import StorageError
from storage.jobs import LOCAL, Kind
from storage.sites import UNPACED_CONNECTIONS
from storage.turns import Turn, due_turns
from workers.context import Context
from workers.logs import event
from workers.tick import tick
from workers.turns import blame, give_back, is_orphan, take_turn

_TICK_SECONDS = 0.5
_MAX_THREADS = 32
_GRACE_SECONDS = 3  # for turns to end after a signal; what they still hold then goes back to the queue
_OUTAGE_PAUSE = 5
_RETRY_PATIENCE = 10  # draining waits for a retry that is due within this many seconds
_SITE_PATIENCE = 120  # and for a site that is free within this many


def work(
    context: Context, scope: Scope, *, until: Callable[[], bool] | None = None, scheduling: bool = True
) -> bool:
    """Work until a signal, or until `until()`, which is asked after each turn. Returns whether it was met.

    Without `until` this is a service, and it waits out a database outage. With it, an outage is an error.
    """
    threads, met = _Threads(context, scope), False
    with _stopping_on_signals(context):
        try:
            _recover(context, scope)
            while not (met or context.stopping.is_set()):
                try:
                    threads.offer(tick(context, scope, scheduling=scheduling))
                    met = threads.run_for(_TICK_SECONDS, until)
                except StorageError as error:
                    if until:
                        raise
                    event("waiting for the database", logging.ERROR, detail=str(error))
                    context.stopping.wait(_OUTAGE_PAUSE)
        finally:
            if not met:
                context.stop()
            threads.wait(_GRACE_SECONDS)
            with suppress(StorageError):
                give_back(context, context.holding | context.abandoned)
    return met


def drain(
    context: Context, scope: Scope, *, scheduling: bool, on_progress: Callable[[], None] = lambda: None
) -> None:
    """Finish the work in the scope that is due. A signal ends it as a KeyboardInterrupt."""

    def drained() -> bool:
        on_progress()
        return _is_drained(context, scope)

    if not work(context, scope, until=drained, scheduling=scheduling):
        raise KeyboardInterrupt


def _is_drained(context: Context, scope: Scope) -> bool:
    """Whether nothing in the scope is in hand or about to be due."""
    if context.holding:
        return False
    with context.database.read() as connection:
        return not (
            claims.holders(connection, scope)
            or due_turns(connection, scope, horizon=_SITE_PATIENCE, ahead=_RETRY_PATIENCE)
        )


def _recover(context: Context, scope: Scope) -> None:
    """Take over from killed predecessors. A job in hand at two deaths runs alone: it may be the killer."""
    with context.database.read() as connection:
        orphans = list(filter(is_orphan, claims.holders(connection, Scope())))
    blame(context, orphans, "the process died while working on it")
    suspects = replace(scope, min_crashes=2)
    while not context.stopping.is_set():
        with context.database.read() as connection:
            turns = due_turns(connection, suspects)
        if not turns:
            return
        take_turn(context, suspects, turns[0])


class _Threads:
    """Turns that wait for their time, and those under way. Only the main thread calls this."""

    def __init__(self, context: Context, scope: Scope) -> None:
        self.context, self.scope = context, scope
        self.waiting: dict[Turn, float] = {}
        self.running = Counter[Turn]()
        self.ended = SimpleQueue[tuple[Turn, list[Turn] | Exception]]()

    def offer(self, turns: list[Turn]) -> None:
        for turn in turns:
            self.waiting[replace(turn, wait=0)] = time.monotonic() + turn.wait

    def run_for(self, seconds: float, until: Callable[[], bool] | None) -> bool:
        """Start turns as they come due. Returns whether `until` was met."""
        end = time.monotonic() + seconds
        while (moment := time.monotonic()) < end and not self.context.stopping.is_set():
            for turn in [turn for turn, at in self.waiting.items() if at <= moment and self._has_room(turn)]:
                del self.waiting[turn]
                self.running[turn] += 1
                threading.Thread(target=self._take, args=[turn], daemon=True).start()
            self._collect(min([end, *(at for at in self.waiting.values() if at > moment)]) - moment)
            if until and until():
                return True
        return False

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while self.running.total() and (left := end - time.monotonic()) > 0:
            with suppress(StorageError):
                self._collect(left)

    def _has_room(self, turn: Turn) -> bool:
        if turn.site == LOCAL:  # Python analyses no faster in two threads, but a long backup blocks no batch
            return self.running[turn] < (2 if turn.kind is Kind.RUN else 1)
        return self.running[turn] < UNPACED_CONNECTIONS and self.running.total() < _MAX_THREADS

    def _take(self, turn: Turn) -> None:
        try:
            self.ended.put((turn, take_turn(self.context, self.scope, turn)))
        except Exception as error:
            self.ended.put((turn, error))

    def _collect(self, timeout: float) -> None:
        try:
            turn, result = self.ended.get(timeout=timeout)
        except Empty:
            return
        self.running -= Counter([turn])
        if isinstance(result, Exception):
            raise result
        self.offer(result)


@contextmanager
def _stopping_on_signals(context: Context) -> Iterator[None]:
    numbers = (signal.SIGINT, signal.SIGTERM)
    previous = [signal.signal(number, lambda *_: context.stopping.set()) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, previous, strict=True):
            signal.signal(number, handler)
