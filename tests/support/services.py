"""Real Redis and PostgreSQL servers, started from the binaries on this machine for the tests alone."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from functools import cached_property
from pathlib import Path

import psycopg
import pytest
import redis

from storage.database.schema import open_database


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=60, what="the condition"):
    """Poll until the condition holds, and return its value."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, f"{what} did not come about in {seconds} s"
        time.sleep(0.03)
    return value


def postgresql_folder():
    folders = [*Path("/usr/lib/postgresql").glob("*/bin"), *Path("/opt/homebrew/opt").glob("postgresql*/bin")]
    if on_path := shutil.which("initdb"):
        folders.insert(0, Path(on_path).resolve().parent)
    return next((folder for folder in reversed(folders) if (folder / "postgres").exists()), None)


class PostgreSQL:
    def __init__(self, *options, parent=None):
        self.binaries, self.options, self.port = postgresql_folder(), options, free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="ringkas-postgresql-", dir=parent))
        self.user = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._call("initdb", "--no-sync", "-U", "ringkas", "-A", "trust", "-E", "UTF8", "--locale", "C")
        self.start()

    def start(self):
        options = [f"-p {self.port} -h 127.0.0.1 -k {self.folder}", *(f"-c {one}" for one in self.options)]
        self._call("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", " ".join(options))

    def stop(self, mode="immediate"):
        self._call("pg_ctl", "stop", "-w", "-m", mode)

    def new_database(self, template="template1"):
        """The URL of a database with no tables."""
        name = f"test_{uuid.uuid4().hex}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    def new_store(self):
        """The URL of an empty store, copied from one that is migrated once."""
        return self.new_database(self._migrated)

    @cached_property
    def _migrated(self):
        url = self.new_database()
        open_database(url).close()
        return url.rpartition("/")[2]

    def drop_database(self, url):
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def close(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def _url(self, name):
        return f"postgresql://ringkas@127.0.0.1:{self.port}/{name}"

    def _execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _call(self, program, *arguments):
        line = [self.binaries / program, "-D", self.folder / "data", *arguments]
        subprocess.run(line, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


class Redis:
    """Keeps nothing on disk, so a restart is also a wipe."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        line = ["redis-server", "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(line, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        wait_until(self._listens, what="Redis's start")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.fixture(scope="session")
def postgresql():
    if not postgresql_folder():
        pytest.skip("PostgreSQL's server programs (initdb, postgres) are not installed")
    # Making and dropping a database for each test is many times quicker in memory.
    roomy = Path("/dev/shm").is_dir() and shutil.disk_usage("/dev/shm").free > 2**31
    server = PostgreSQL("fsync=off", "max_wal_size=128MB", parent="/dev/shm" if roomy else None)
    yield server
    server.close()


@pytest.fixture
def broker():
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    server = Redis()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def empty_sqlite_store(tmp_path_factory):
    """A migrated file to copy, so that each test need not replay the migrations."""
    path = tmp_path_factory.mktemp("template") / "ringkas.db"
    open_database(f"sqlite:///{path}").close()
    return path


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path, empty_sqlite_store):
    """An empty store of each kind, at the current schema."""
    if request.param == "sqlite":
        if not (tmp_path / "ringkas.db").exists():  # `cli` uses the same file
            shutil.copy(empty_sqlite_store, tmp_path / "ringkas.db")
        yield f"sqlite:///{tmp_path}/ringkas.db"
    else:
        server = request.getfixturevalue("postgresql")
        url = server.new_store()
        yield url
        server.drop_database(url)


@pytest.fixture(params=["sqlite", "postgresql"])
def unmigrated_url(request, tmp_path):
    """A database of each kind with no tables, for tests of migrations and restoring."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/unmigrated.db"
    else:
        server = request.getfixturevalue("postgresql")
        url = server.new_database()
        yield url
        server.drop_database(url)


@pytest.fixture
def database(database_url):
    opened = open_database(database_url)
    yield opened
    opened.close()
