"""Child processes that analyse for `import` and `batch`. Only the parent uses the database.

A child is a fresh interpreter on every platform, because forking a process that has threads is unsafe.
Each has its own pipes, so its death fails one call only, and it exits when the parent's end closes.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any, TypeVar, cast

T = TypeVar("T")

_MOST_BY_DEFAULT = 4  # the parent cannot store the results of more
_ARTICLES_EACH = 750  # with fewer, a child saves less time than it takes to load the models


class ChildDiedError(Exception):
    """A child ended in the middle of a call."""


def processes_for(articles: int) -> int:
    """How many processes are worth starting for so many articles. 1 means no pool."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(min(cores, _MOST_BY_DEFAULT, articles // _ARTICLES_EACH), 1)


class Pool:
    """Several threads may call it at once. Each waits for a child that is idle."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._children = [_start_child() for _ in range(size)]
        self._idle = SimpleQueue[int]()
        for number in range(size):
            self._idle.put(number)
        self._closed = False
        self._places: list[int] = []
        self._changed = threading.Condition()

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Return or raise what the function does in a child."""
        request = pickle.dumps((function, arguments))
        number = self._idle.get()
        try:
            reply = _exchange(self._living_child(number), request)
        finally:
            self._idle.put(number)
        result = pickle.loads(reply)
        if isinstance(result, Exception):
            raise result
        return cast(T, result)

    @contextmanager
    def in_line(self, place: int) -> Iterator[Callable[[], object]]:
        """Hold a place in line. Yields a function that waits until all lower places have been left."""

        def wait() -> None:
            with self._changed:
                self._changed.wait_for(lambda: min(self._places) == place)

        with self._changed:
            self._places.append(place)
        try:
            yield wait
        finally:
            with self._changed:
                self._places.remove(place)
                self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
        for child in self._children:
            _end(child)

    def _living_child(self, number: int) -> subprocess.Popen[bytes]:
        with self._changed:
            if self._children[number].poll() is not None and not self._closed:
                _end(self._children[number])
                self._children[number] = _start_child()
            return self._children[number]


def _start_child() -> subprocess.Popen[bytes]:
    """In a process group of its own, so that Ctrl-C reaches only the parent, which then ends it."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _exchange(child: subprocess.Popen[bytes], request: bytes) -> bytes:
    assert child.stdin
    assert child.stdout
    try:
        pickle.dump(request, child.stdin)
        child.stdin.flush()
        return cast(bytes, pickle.load(child.stdout))
    except (OSError, EOFError, ValueError, pickle.UnpicklingError):
        _end(child)
        raise ChildDiedError from None


def _end(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), child:  # leaving the block closes the pipes and waits
        child.kill()


def serve() -> None:
    """A child's loop. Messages are pickled twice, so that the parent frees a child before it decodes."""
    gc.set_threshold(100_000, 50)  # as in the parent
    requests, replies, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(OSError, EOFError, pickle.UnpicklingError):  # the parent is gone
        while True:
            pickle.dump(pickle.dumps(_outcome(*pickle.loads(pickle.load(requests)))), replies)
            replies.flush()
    os._exit(0)  # an ordinary exit would try to flush the broken pipe again


def _outcome(function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return function(*arguments)
    except Exception as error:
        error.add_note(traceback.format_exc())
        return error
