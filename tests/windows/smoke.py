"""Every one-process command, run by a Windows Python in which the wheel is installed. See .ci/windows."""

import json
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from os import environ
from pathlib import Path

from interfaces.demo import sample_portal
from workers.engine.tasks import is_orphan

RINGKAS = [sys.executable, "-m", "interfaces.cli"]
TEXT = "Harga kopi di Kafé Seruni naik — “dua kali lipat”, kata Sari. Petani senang karena panen melimpah."


def ringkas(*arguments, stdin=b"", code=0):
    done = subprocess.run([*RINGKAS, *map(str, arguments)], input=stdin, capture_output=True, timeout=600)
    assert done.returncode == code and b"Traceback" not in done.stderr, (arguments, done.stderr.decode())
    print("ok:", arguments[0], flush=True)
    return (done.stderr if code else done.stdout).decode()


@contextmanager
def running(*arguments):
    """A service that is killed at the end, as Task Scheduler ends one."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*RINGKAS, *arguments], **pipes) as process:
        holder = f"{socket.gethostname()}/{process.pid}/lease"
        try:
            first_line = process.stdout.readline().decode()
            assert not is_orphan(holder)  # asking must not end the process, as `os.kill(pid, 0)` would
            yield first_line
        finally:
            process.kill()
    assert is_orphan(holder)


def count():
    return int(ringkas("search", "--count"))


def follow_and_serve(expected):
    with running("run") as first_line:
        assert "started" in first_line, first_line
        assert "already running" in ringkas("run", "--once", code=1)
        end = time.monotonic() + 300
        while count() < expected:
            assert time.monotonic() < end
    ringkas("run", "--once")  # the killed process left no lock behind
    with running("serve", "--port", "0") as first_line:
        address = first_line.split()[2]
        assert b"<article" in urllib.request.urlopen(address).read()
        assert urllib.request.urlopen(f"{address}/static/style.css").headers.get_content_type() == "text/css"


def write_files(folder):
    for _ in range(2):  # the second time replaces the file
        ringkas("export", "--output", folder / "ekspor.xlsx")
    with (folder / "ekspor.xlsx").open("rb"):
        assert "close it" in ringkas("export", "--output", folder / "ekspor.xlsx", code=1)
    ringkas("digest", "--language", "id", "--output", folder / "ringkasan.html")
    for ending in "pdf", "docx":
        ringkas("report", "--query", "banjir", "--since", "7d", "--output", folder / f"laporan.{ending}")
    ringkas("backup", folder / "cadangan.db")


def main(folder):
    assert sys.platform == "win32"
    assert "Kafé" in ringkas("summarize", stdin=TEXT.encode())
    samples = len(json.loads(ringkas("demo", "--format", "json")))
    environ["RINGKAS_CONFIG"] = str(folder / "ringkas.toml")
    with sample_portal() as sources:
        settings = [f"database_url = 'sqlite:///{folder / 'arsip.db'}'", "[fetch]", "delay_seconds = 0"]
        for one in sources:
            settings += ["[[sources]]", f"name = '{one.name}'", f"feeds = {json.dumps(list(one.feeds))}"]
        (folder / "ringkas.toml").write_text("\n".join(settings), encoding="utf-8-sig")
        follow_and_serve(samples)
        ringkas("doctor")
    rows = "".join(f'Kopi {n};"{TEXT} Nomor {n}.";25/05/2024\r\n' for n in range(600))
    (folder / "kliping.csv").write_bytes(f"Judul;Isi;Tanggal\r\n{rows}".encode("cp1252"))
    assert "600 added" in ringkas("import", folder / "kliping.csv", "--encoding", "cp1252")
    assert "Kafé" in ringkas("search", "kopi")
    ringkas("batch", "--method", "lead")
    write_files(folder)
    assert "600 articles" in ringkas("prune", "--keep-days", 30)
    environ["RINGKAS_DATABASE_URL"] = f"sqlite:///{folder / 'pulih.db'}"
    ringkas("restore", folder / "cadangan.db")
    assert count() == samples + 600
    ringkas("status")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="Berita Café ") as name:
        main(Path(name))
    print("The Windows smoke test passed.")
