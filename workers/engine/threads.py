"""A thread for each task of the in-process runner, so that a slow site holds up nothing else."""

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
from storage.queue.tasks import Task
from workers.context import Context
from workers.engine.tasks import run_task

_MAX_THREADS = 32
# CPU-bound threads that overlap cost about 15% more CPU, in contention for the GIL. So a task that could
# start at once first gives those that are running this long to end.
_STAGGER_SECONDS = 0.5


class Threads:
    """The tasks that are waiting and running. Only the main thread calls this."""

    def __init__(self, context: Context, scope: Scope) -> None:
        self.context, self.scope = context, scope
        self.waiting: dict[Task, float] = {}  # with the time by which each starts
        self.ready: set[Task] = set()  # those that start sooner if nothing is running
        self.running = Counter[Task]()
        self.ended = SimpleQueue[tuple[Task, list[Task] | Exception]]()

    def offer(self, tasks: list[Task]) -> None:
        for task in tasks:
            key = replace(task, wait=0)
            if task.wait:
                self.waiting[key] = time.monotonic() + task.wait
                self.ready.discard(key)
            elif self._is_pooled(key):
                self.waiting[key] = time.monotonic()
            elif key not in self.waiting:
                self.waiting[key] = time.monotonic() + _STAGGER_SECONDS
                self.ready.add(key)

    def run_for(self, seconds: float, until: Callable[[], bool] | None) -> bool:
        """Start tasks as they come due, the longest due first. Returns whether `until` was met."""
        end = time.monotonic() + seconds
        while (moment := time.monotonic()) < end and not self.context.stopping.is_set():
            for task, start_by in sorted(self.waiting.items(), key=lambda entry: entry[1]):
                if (start_by <= moment or (task in self.ready and not self.running)) and self._has_room(task):
                    self._start(task)
            wake_at = min([end, *(start_by for start_by in self.waiting.values() if start_by > moment)])
            ended = self._collect(wake_at - moment)
            if until and (ended or wake_at == end) and until():
                return True
            if ended and not (self.running or self.waiting):
                break  # tick early, to find the jobs that it queued
        return False

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while self.running and (left := end - time.monotonic()) > 0:
            with suppress(StorageError):
                self._collect(left)

    def _is_pooled(self, task: Task) -> bool:
        return task.kind is Kind.ANALYSE and self.context.pool is not None

    def _has_room(self, task: Task) -> bool:
        if task.kind is Kind.ANALYSE and self.context.pool:
            # Each child has its next bundle claimed already, since no claim can be made while one is stored.
            return self.running[task] <= 2 * self.context.pool.size
        if task.site == LOCAL:  # analysis is CPU-bound; a second run lets a batch pass a long backup
            return self.running[task] < (2 if task.kind is Kind.RUN else 1)
        return self.running[task] < UNPACED_CONNECTIONS and self.running.total() < _MAX_THREADS

    def _start(self, task: Task) -> None:
        del self.waiting[task]
        self.ready.discard(task)
        while True:
            self.running[task] += 1
            threading.Thread(target=self._take, args=[task], daemon=True).start()
            if not (self._is_pooled(task) and self._has_room(task)):
                return

    def _take(self, task: Task) -> None:
        try:
            self.ended.put((task, run_task(self.context, self.scope, task)))
        except Exception as error:
            self.ended.put((task, error))

    def _collect(self, timeout: float) -> bool:
        """Wait up to `timeout` for a task to end, and return whether one did."""
        try:
            task, result = self.ended.get(timeout=timeout)
        except Empty:
            return False
        self.running -= Counter([task])
        if isinstance(result, Exception):
            raise result
        self.offer(result)
        return True
