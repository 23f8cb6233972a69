"""Ctrl-C ends a command without a traceback, whatever it was doing."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def exiting_on_interrupt() -> Iterator[None]:
    """Code that is interrupted, above all while it is being imported, may raise some error of its own."""
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as it is for a script's background job
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except Exception:
        if received:
            sys.exit(130)
        raise
