"""Ctrl-C and SIGTERM end a command with no traceback and no half-written file, whatever it was doing."""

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

    for number in signal.SIGINT, signal.SIGTERM:
        if signal.getsignal(number) != signal.SIG_IGN:  # as Ctrl-C is in a script's background job
            signal.signal(number, interrupt)
    try:
        yield
    except Exception:
        if received:
            sys.exit(130)
        raise
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if signal.SIGTERM in received:  # to systemd, dying by it is a clean stop and 130 is a failure
            signal.raise_signal(signal.SIGTERM)
