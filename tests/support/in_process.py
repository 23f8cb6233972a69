"""Runs the command's real entry point inside the test's process, and undoes what it changes there."""

import io
import logging
import os
import signal
import sys
from contextlib import chdir, contextmanager
from subprocess import CompletedProcess
from unittest.mock import patch

from sqlalchemy import Engine, event

from interfaces.cli.main import main


def run_in_process(arguments, stdin, env, folder):
    streams = {"stdin": _stream(stdin), "stdout": _stream(), "stderr": _stream()}
    with (
        chdir(folder),
        patch.dict(os.environ, env, clear=True),
        patch.multiple(sys, argv=["ringkas", *arguments], **streams),
        _restoring_signals(),
        _restoring_logging(),
        _closing_databases(),
    ):
        try:
            main()
            code = 0
        except SystemExit as exited:
            code = exited.code or 0
    return CompletedProcess(arguments, code, _text(streams["stdout"]), _text(streams["stderr"]))


class _Pipe(io.BytesIO):
    def close(self):
        """Stay readable after the command has closed its end."""


def _stream(text=""):
    return io.TextIOWrapper(_Pipe(text.encode()), encoding="utf-8", write_through=True)


def _text(stream):
    return io.StringIO(stream.buffer.getvalue().decode(), newline=None).read()


@contextmanager
def _restoring_signals():
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def _restoring_logging():
    levels = {logger: logger.level for logger in (logging.root, logging.getLogger("ringkas"))}
    try:
        with patch.object(logging.root, "handlers", []):
            yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


@contextmanager
def _closing_databases():
    """A command leaves its connections for the end of the process to close."""
    engines = set()

    def remember(connection):
        engines.add(connection.engine)

    event.listen(Engine, "engine_connect", remember)
    try:
        yield
    finally:
        event.remove(Engine, "engine_connect", remember)
        for engine in engines:
            engine.dispose()
