"""The `ringkas` command in a real process, kept apart from the user's own settings and data."""

import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest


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
        self.python, self.module = sys.executable, "interfaces.cli"
        self.started = []

    def __call__(self, *arguments, stdin="", code=0, timeout=300):
        """Run to the end, and check the exit code (None accepts any) and that no traceback is shown."""
        done = subprocess.run(
            self._line(arguments), input=stdin, env=self.env, cwd=self.home,
            capture_output=True, encoding="utf-8", timeout=timeout,
        )  # fmt: skip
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
def cli(tmp_path):
    command = Command(tmp_path)
    yield command
    command.close()
