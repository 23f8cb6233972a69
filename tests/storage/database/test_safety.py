"""Stores stay whole beside other writers, behind a pooler, and after pruning."""

import os
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from datetime import timedelta

import psycopg
import pytest
from filelock import FileLock

from ringkas.errors import RingkasError
from storage.archive.pruning import prune
from storage.database.connection import now
from storage.database.schema import open_database
from tests.support.portal import made_up_text
from tests.support.services import free_port, wait_until
from tests.support.store import add_articles, context_for


def test_an_sqlite_commit_waits_until_another_process_has_checkpointed(tmp_path):
    database, wrote = open_database(f"sqlite:///{tmp_path}/a.db"), threading.Event()

    def write():
        with database.write():
            wrote.set()

    writer = threading.Thread(target=write)
    with FileLock(tmp_path / "a.db.write.lock"):
        writer.start()
        assert not wrote.wait(0.2)
    writer.join()

    assert wrote.is_set()


def test_an_sqlite_that_is_too_old_fails_the_doctor_and_names_the_remedy(cli, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))

    assert "needs 3.35 or later" in cli("doctor", code=1).stdout
    assert "--managed-python" in cli("run", "--once", code=1).stderr


@pytest.mark.parametrize("mode", ["INCREMENTAL", "NONE"], ids=["new store", "store of 0.1.0"])
def test_pruning_shrinks_an_sqlite_file(tmp_path, mode):
    path, old = tmp_path / "a.db", now() - timedelta(days=100)
    context = context_for(f"sqlite:///{path}")
    context.database.close()
    empty = path.stat().st_size
    rows = [
        {"text": " ".join(made_up_text(n)), "published_at": old if n < 195 else now()} for n in range(300)
    ]
    add_articles(context, *rows)
    context.database.close()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA auto_vacuum = {mode}; VACUUM")
    full = path.stat().st_size

    assert prune(context.database, now() - timedelta(days=30)) == 195

    assert path.stat().st_size - empty < 0.55 * (full - empty)
    with context.database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


def test_a_postgresql_database_that_is_not_utf8_is_refused(postgresql):
    url = postgresql.new_database("template0 ENCODING 'SQL_ASCII'")

    with pytest.raises(RingkasError, match=r"SQL_ASCII.*createdb"):
        open_database(url)


@pytest.fixture
def pooled_url(postgresql):
    """A store behind PgBouncer in transaction mode, whose clients all share one server connection."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("pgbouncer is not installed")
    name, port = postgresql.new_database().rpartition("/")[2], free_port()
    config = postgresql.folder / "pgbouncer.ini"
    config.write_text(
        f"[databases]\n{name} = host=127.0.0.1 port={postgresql.port} user=ringkas\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
    )
    with subprocess.Popen(
        [program, config], user=postgresql.user, stderr=subprocess.PIPE, text=True
    ) as pooler:
        wait_until(lambda: "process up" in pooler.stderr.readline(), what="PgBouncer's start")
        yield f"postgresql://ringkas@127.0.0.1:{port}/{name}"
        pooler.kill()


def test_articles_are_stored_through_pgbouncer_and_no_setting_leaks(cli, portal, pooled_url):
    cli.env["RINGKAS_DATABASE_URL"] = pooled_url
    cli.config.write_text("[fetch]\ndelay_seconds = 0\n" + portal.settings("antara"))
    for _ in range(2):
        for _ in range(8):
            portal.add()
        cli("run", "--once")

    assert cli.json("search", "--count") == 16
    with psycopg.connect(pooled_url) as other:
        assert other.execute("SHOW jit").fetchone() == ("on",)
        assert other.execute("SELECT count(*) FROM pg_prepared_statements").fetchone() == (0,)
