import os
import signal
import subprocess
import sys

import pytest

# A signal while a module loads. Python 3.11 turns one that falls in `__set_name__` into a RuntimeError.
INTERRUPTED = """
import signal, sys

class Interrupting:
    def __set_name__(self, owner, name):
        signal.raise_signal(signal.{name})

def watch(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        type("Loading", (), dict(part=Interrupting()))

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(watch)
from interfaces.cli.main import main
main()
"""


def interrupted(cli, name, module, *arguments):
    line = [sys.executable, "-c", INTERRUPTED.format(name=name, module=module), *arguments]
    return subprocess.run(line, env=cli.env, capture_output=True, text=True)


@pytest.mark.parametrize("module", ["typer", "interfaces.cli.output", "sqlalchemy"])
def test_ctrl_c_during_start_up_prints_nothing(cli, module):
    done = interrupted(cli, "SIGINT", module, "status")

    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


@pytest.mark.parametrize("command", [["export", "--format", "csv"], ["search", "--count"], ["--help"]])
def test_a_closed_pipe_ends_a_command_without_noise(cli, command):
    cli.env.pop("PYTHONUNBUFFERED", None)
    reading, writing = os.pipe()
    os.close(reading)

    with os.fdopen(writing, "w") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", cli.module, *command], env=cli.env, stdout=pipe, stderr=subprocess.PIPE
        )

    assert done.returncode == 1 and b"Error" not in done.stderr


@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", -signal.SIGTERM)])
def test_an_interrupted_export_leaves_the_earlier_file_and_nothing_else(cli, name, code):
    (earlier := cli.home / "out/a.xlsx").parent.mkdir()
    earlier.write_text("earlier")

    done = interrupted(cli, name, "xlsxwriter", "export", "--output", earlier)

    assert (done.returncode, done.stderr) == (code, "")
    assert (list(earlier.parent.iterdir()), earlier.read_text()) == ([earlier], "earlier")
