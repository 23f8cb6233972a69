"""A thread for each turn of the in-process runner, so that a slow site holds up nothing else."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue

from storage.database.connection import StorageError
from storage.queue.claims import Scope
from storage.queue.jobs import LOCAL, Kind
from storage.queue.sites import UNPACED_CONNECTIONS
from storage.queue.turns import Turn
from workers.context import Context
from workers.engine.turns import take_turn

_MAX_THREADS = 32
# Threads that compute side by side only pass the interpreter's lock back and forth, which costs a sixth
# more CPU. So a further turn starts when those under way are seen to be waiting, or when it is overdue.
_GLANCE_SECONDS = 0.02
_BUSY_SHARE = 0.5
_OVERDUE_SECONDS = 1


class Threads:
    """Turns that wait for their time, and those under way. Only the main thread calls this."""

    def __init__(self, context: Context, scope: Scope) -> None:
        self.context, self.scope = context, scope
        self.waiting: dict[Turn, float] = {}
        self.running = Counter[Turn]()
        self.ended = SimpleQueue[tuple[Turn, list[Turn] | Exception]]()

    def offer(self, turns: list[Turn]) -> None:
        for turn in turns:
            if turn.wait or turn not in self.waiting:  # one that is due already keeps its place
                self.waiting[replace(turn, wait=0)] = time.monotonic() + turn.wait

    def run_for(self, seconds: float, until: Callable[[], bool] | None) -> bool:
        """Start turns as they come due, the longest due first. Returns whether `until` was met."""
        end, busy = time.monotonic() + seconds, True
        while (moment := time.monotonic()) < end and not self.context.stopping.is_set():
            for turn, due_at in sorted(self.waiting.items(), key=lambda entry: entry[1]):
                patience = _OVERDUE_SECONDS if busy and self.running else 0
                if due_at + patience <= moment and self._has_room(turn):
                    self._start(turn)
                    busy = True
            wake_at = min([end, *(max(at, moment + _GLANCE_SECONDS) for at in self.waiting.values())])
            cpu = time.process_time()
            ended = self._collect(wake_at - moment)
            busy = ended or time.process_time() - cpu > _BUSY_SHARE * (time.monotonic() - moment)
            if until and (ended or wake_at == end) and until():
                return True
            if ended and not (self.running or self.waiting):  # the next tick has what it left to do
                end = min(end, time.monotonic() + _GLANCE_SECONDS)
        return False

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while self.running and (left := end - time.monotonic()) > 0:
            with suppress(StorageError):
                self._collect(left)

    def _has_room(self, turn: Turn) -> bool:
        if turn.site == LOCAL:  # Python analyses no faster in two threads, but a long backup blocks no batch
            return self.running[turn] < (2 if turn.kind is Kind.RUN else 1)
        return self.running[turn] < UNPACED_CONNECTIONS and self.running.total() < _MAX_THREADS

    def _start(self, turn: Turn) -> None:
        del self.waiting[turn]
        self.running[turn] += 1
        threading.Thread(target=self._take, args=[turn], daemon=True).start()

    def _take(self, turn: Turn) -> None:
        try:
            self.ended.put((turn, take_turn(self.context, self.scope, turn)))
        except Exception as error:
            self.ended.put((turn, error))

    def _collect(self, timeout: float) -> bool:
        """Whether a turn ended in that time."""
        try:
            turn, result = self.ended.get(timeout=timeout)
        except Empty:
            return False
        self.running -= Counter([turn])
        if isinstance(result, Exception):
            raise result
        self.offer(result)
        return True
