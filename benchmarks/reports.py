"""The CPU time of `ringkas report`, start-up included, on the configured store.

python -m benchmarks.reports --since 2025-06-01 --until 2025-06-30 [further options of `ringkas report`]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from workers.reports.formats import ReportFormat


def cpu_seconds(*arguments: str) -> float:
    before = os.times()
    subprocess.run([sys.executable, "-m", "interfaces.cli", *arguments], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    search = cpu_seconds("search", "--limit", "1")
    with tempfile.TemporaryDirectory() as folder:
        for format in ReportFormat:
            seconds = cpu_seconds("report", *sys.argv[1:], "--output", str(Path(folder, f"report.{format}")))
            print(f"{format:5} {seconds:5.1f} s, {seconds / search:.1f} times a search for one article")


if __name__ == "__main__":
    main()
