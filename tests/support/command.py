"""The `ringkas` command, kept apart from the user's own settings and data.

`cli(...)` runs it in the test's own process, which saves a second of imports. Where the process is the point
(signals, pipes, what gets imported), use `cli(..., process=True)` or `cli.start(...)`.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.support.in_process import run_in_process

ENTRY_POINT = (sys.executable, "interfaces.cli")


class Command:
    def __init__(self, home):
        self.home = home
        self.config = home / "ringkas.toml"
        self.config.write_text("sources = []\n")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("RINGKAS_")}
        self.env |= {
            "RINGKAS_CONFIG": str(self.config),
            "RINGKAS_DATABASE_URL": f"sqlite:///{home}/ringkas.db",
        }
        self.python, self.module = ENTRY_POINT
        self.started = []

    def __call__(self, *arguments, stdin="", code=0, process=False):
        """Run to the end, and check the exit code (None accepts any) and that no traceback is shown."""
        if process or (self.python, self.module) != ENTRY_POINT:
            done = subprocess.run(
                self._line(arguments), input=stdin, env=self.env, cwd=self.home,
                capture_output=True, encoding="utf-8", timeout=300,
            )  # fmt: skip
        else:
            done = run_in_process([*map(str, arguments)], stdin, self.env, self.home)
        assert "Traceback" not in done.stderr, done.stderr
        assert code is None or done.returncode == code, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--format", "json", **options).stdout)

    def start(self, *arguments):
        """Start in the background, in a process group of its own. Its output goes to the file `.log`."""
        log = self.home / f"{arguments[0]}-{len(self.started)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                self._line(arguments), env=self.env, cwd=self.home, stdin=subprocess.DEVNULL,
                stdout=output, stderr=subprocess.STDOUT, start_new_session=True,
            )  # fmt: skip
        process.log = log
        self.started.append(process)
        return process

    def kill(self, process):
        """kill -9 a started process and its children."""
        with suppress(ProcessLookupError):
            os.killpg(process.pid, 9)
        process.wait()
        self.started[self.started.index(process)] = None

    def close(self):
        for process in filter(None, self.started):
            self.kill(process)

    def _line(self, arguments):
        return [self.python, "-m", self.module, *map(str, arguments)]


@pytest.fixture
def cli(tmp_path, empty_sqlite_store):
    if not (tmp_path / "ringkas.db").exists():  # `database_url` names the same file
        shutil.copy(empty_sqlite_store, tmp_path / "ringkas.db")
    command = Command(tmp_path)
    yield command
    command.close()
