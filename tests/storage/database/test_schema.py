import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta, timezone
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from ringkas.errors import InputError, RingkasError
from storage.archive import articles
from storage.archive.articles import Article
from storage.database.connection import Database, StorageError
from storage.database.schema import REVISIONS, VERSION_TABLE, migrate, open_database
from storage.tables import whole_schema
from storage.tables.articles import bodies


def store_one_in_the_first_schema(database):
    with database.write() as connection:
        connection.exec_driver_sql(
            "INSERT INTO articles (id, source, origin, tags, content, dated_at, stored_at, revision) "
            "VALUES (1, 's', 'feed', '[]', 'full', '2026-08-12 00:00:00', '2026-08-12 00:00:00', 0)"
        )
        connection.exec_driver_sql("INSERT INTO bodies (article_id, text) VALUES (1, 'Isi.')")


def store_one(database, **fields):
    article = Article(
        source="s", origin="feed", url=None, title="Judul", text="Isi.", content="full", **fields
    )
    with database.write() as connection:
        return articles.add(connection, {"key": article})["key"]


def test_the_migrations_build_exactly_the_declared_tables(database):
    declared = whole_schema()

    def ours(name, kind, _parents):
        return kind != "table" or name in declared.tables

    with database.read() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": ours})
        assert compare_metadata(context, declared) == []


def test_several_processes_may_open_an_empty_database_at_once(cli, unmigrated_url):
    cli.env["RINGKAS_DATABASE_URL"] = unmigrated_url

    with ThreadPoolExecutor(3) as pool:
        statuses = pool.map(partial(cli.json, process=True), ["status"] * 3)

    assert [status["articles"] for status in statuses] == [0, 0, 0]


def test_a_time_keeps_its_moment_whatever_its_offset(database):
    moment = datetime(2026, 8, 12, 0, 30, tzinfo=timezone(timedelta(hours=9)))
    article_id = store_one(database, published_at=moment)

    with database.read() as connection:
        assert articles.load(connection, [article_id])[article_id].published_at == moment


def test_an_older_sqlite_store_is_backed_up_and_migrated_whole(tmp_path):
    url = f"sqlite:///{tmp_path}/old.db"
    with closing(Database(url)) as old:
        migrate(old, REVISIONS[0])
        store_one_in_the_first_schema(old)

    with closing(open_database(url)) as database, database.read() as connection:
        assert connection.scalars(select(bodies.c.text)).all() == ["Isi."]
    with closing(sqlite3.connect(tmp_path / f"old.db.before-{REVISIONS[-1]}")) as backup:
        assert backup.execute(f"SELECT * FROM {VERSION_TABLE}").fetchall() == [(REVISIONS[0],)]


def test_an_older_postgresql_store_waits_for_migrate(postgresql, cli):
    url = cli.env["RINGKAS_DATABASE_URL"] = postgresql.new_database()
    with closing(Database(url)) as old:
        migrate(old, REVISIONS[0])
        store_one_in_the_first_schema(old)

    assert "ringkas migrate" in cli("status", code=1).stderr
    cli("migrate")
    assert cli.json("status")["articles"] == 1


def test_a_newer_schema_is_refused(database, database_url):
    with database.write() as connection:
        connection.execute(text(f"UPDATE {VERSION_TABLE} SET version_num = '9999'"))

    with pytest.raises(RingkasError, match="newer release"):
        open_database(database_url)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "notes.db").write_text("not a database, " * 100)

    with pytest.raises(StorageError, match=r"notes\.db"):
        open_database(f"sqlite:///{tmp_path}/notes.db")
    assert (tmp_path / "notes.db").read_text().startswith("not a database")


@pytest.mark.parametrize("url", ["", "ringkas.db", "sqlite://", "mysql://root:rahasia@db/x"])
def test_an_unusable_url_is_refused_without_being_shown(url):
    with pytest.raises(InputError, match="postgresql://") as refusal:
        Database(url)
    assert "rahasia" not in str(refusal.value)
