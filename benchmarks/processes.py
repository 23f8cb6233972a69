"""Running commands in a scratch folder, and what they cost."""

import os
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.command import Command


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of resident memory


@contextmanager
def scratch() -> Iterator[Command]:
    """The `ringkas` command with settings and a database of its own."""
    with TemporaryDirectory(prefix="ringkas-benchmark-") as folder, closing(Command(Path(folder))) as cli:
        yield cli


def measure(cli: Command, *arguments: object, module: str = "interfaces.cli") -> Cost:
    before, start, peak = _children_cpu(), time.perf_counter(), 0
    line = [sys.executable, "-m", module, *map(str, arguments)]
    with (cli.home / "errors").open("w") as errors:
        process = subprocess.Popen(line, env=cli.env, cwd=cli.home, stdout=subprocess.DEVNULL, stderr=errors)
    ended = threading.Event()

    def watch() -> None:
        # The kernel's own peak would count the pages that the child inherited from this process.
        nonlocal peak
        with suppress(psutil.Error):
            while not ended.wait(0.05):
                peak = max(peak, psutil.Process(process.pid).memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    if process.wait():
        raise SystemExit(f"{arguments} failed:\n{(cli.home / 'errors').read_text()[-2000:]}")
    ended.set()
    return Cost(time.perf_counter() - start, _children_cpu() - before, peak / 1e6)


def family(*pids: int) -> list[psutil.Process]:
    return [member for pid in pids for member in [psutil.Process(pid), *psutil.Process(pid).children(True)]]


def family_cpu(*pids: int) -> float:
    """The CPU seconds of these processes and their descendants, ended ones included."""
    total = 0.0
    for process in family(*pids):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def level_the_field() -> None:
    """For both sides: one BLAS thread, as more only burn CPU on such small inputs, and cached bytecode."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
