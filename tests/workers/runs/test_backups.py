import threading
from datetime import timedelta

import pytest
from sqlalchemy import select

from ringkas.errors import InputError
from storage.archive import exports
from storage.archive.pruning import count_prunable, prune
from storage.database.backups import back_up
from storage.database.connection import now
from storage.filters import Filters
from storage.tables import whole_schema
from tests.support.portal import made_up_text
from tests.support.store import add_articles, context_for
from workers.actions.restoring import restore


@pytest.fixture(params=["into sqlite", "into postgresql"])
def empty(request, tmp_path):
    if request.param == "into sqlite":
        return context_for(f"sqlite:///{tmp_path}/restored.db")
    return context_for(request.getfixturevalue("postgresql").new_database())


def everything(database):
    tables = [table for table in whole_schema().sorted_tables if not table.info.get("derived")]
    with database.read() as connection:
        return {table.name: sorted(map(repr, connection.execute(select(table)))) for table in tables}


def found(database, query=None):
    return [row["id"] for row in exports.rows(database, Filters(query=query))]


def test_a_backup_restores_whole_into_either_database_and_work_goes_on(pipeline, portal, empty, tmp_path):
    portal.add(publisher="tribun", summary=("Jembatan kembali dibuka.",))
    portal.add(published_at=now() - timedelta(days=400))
    pipeline.poll()
    store = pipeline.context.database
    (last,) = add_articles(
        pipeline.context, {"text": "Harga naik.", "published_at": now() - timedelta(days=400)}
    )
    prune(store, now() - timedelta(days=30))

    assert back_up(store, tmp_path / "saved.db") == 1
    restore(empty.database, tmp_path / "saved.db")

    assert everything(empty.database) == everything(store)
    assert found(empty.database, "jembatan") == found(store) != []
    assert add_articles(empty, {"text": "Harga cabai naik."})[0] > last


def test_a_backup_taken_while_the_pipeline_writes_is_consistent(context, tmp_path):
    stop = threading.Event()

    def keep_writing():
        while not stop.is_set():
            add_articles(context, {"text": " ".join(made_up_text(1))})

    add_articles(context, *[{"text": "Harga beras naik."}] * 20)
    writer = threading.Thread(target=keep_writing)
    writer.start()
    try:
        count = back_up(context.database, tmp_path / "saved.db")
    finally:
        stop.set()
        writer.join()

    restored = context_for(f"sqlite:///{tmp_path}/restored.db")
    restore(restored.database, tmp_path / "saved.db")
    rows = everything(restored.database)
    assert len(rows["bodies"]) == len(rows["summaries"]) + len(rows["jobs"]) == count >= 20


def test_restore_refuses_to_overwrite_articles(context, tmp_path):
    add_articles(context, {"text": "Harga beras naik."})
    back_up(context.database, tmp_path / "saved.db")

    with pytest.raises(InputError, match="already holds articles"):
        restore(context.database, tmp_path / "saved.db")


def test_nothing_is_written_over_the_database_itself(cli, tmp_path):
    for command in ["backup"], ["export", "--format", "csv", "--output"]:
        assert "the database itself" in cli(*command, tmp_path / "ringkas.db", code=2).stderr


def test_pruned_articles_do_not_come_back_from_the_feeds(pipeline, portal):
    old = portal.add(published_at=now() - timedelta(days=40))
    recent = portal.add()
    pipeline.poll()
    database, before = pipeline.context.database, now() - timedelta(days=30)

    assert (count_prunable(database, before), prune(database, before)) == (1, 1)
    portal.publish(old, "/rss/top-news.xml")

    assert [article["title"] for article in pipeline.poll()] == [recent.title]


def test_pruning_spares_what_people_labelled(context):
    old = {"text": "Harga beras naik.", "published_at": now() - timedelta(days=40)}
    _, labelled = add_articles(context, old, old | {"label": "ekonomi"})

    prune(context.database, now())

    assert found(context.database) == [labelled]


def test_a_backup_destroys_neither_another_file_nor_a_fuller_backup(context, tmp_path):
    add_articles(context, {"text": "Harga beras naik."})
    assert (
        back_up(context.database, tmp_path / "saved.db")
        == back_up(context.database, tmp_path / "saved.db")
        == 1
    )
    (tmp_path / "notes.txt").write_text("precious")

    with pytest.raises(InputError, match="left as it is"):
        back_up(context.database, tmp_path / "notes.txt")
    with pytest.raises(InputError, match="did you mean to restore"):
        back_up(context_for(f"sqlite:///{tmp_path}/new.db").database, tmp_path / "saved.db")

    assert (tmp_path / "notes.txt").read_text() == "precious"
    # Not in WAL mode, so it can be read on a read-only mount.
    assert (tmp_path / "saved.db").read_bytes()[18:20] == b"\x01\x01"


@pytest.mark.parametrize("name", ["my%20backup.db", "what?.db"])
def test_a_backup_may_have_any_name(context, tmp_path, name):
    add_articles(context, {"text": "Harga beras naik."})
    restored = context_for(f"sqlite:///{tmp_path}/restored.db")

    assert back_up(context.database, tmp_path / "out" / name) == 1
    assert restore(restored.database, tmp_path / "out" / name) == 1
    assert [file.name for file in (tmp_path / "out").iterdir()] == [name]
