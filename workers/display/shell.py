"""Arguments as the user's shell needs them, for commands that a message suggests."""

import shlex
import subprocess
import sys


def for_shell(*arguments: str) -> str:
    return subprocess.list2cmdline(arguments) if sys.platform == "win32" else shlex.join(arguments)
