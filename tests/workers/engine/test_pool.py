import json
import os
import signal
import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.support.poisoned import POISON
from tests.support.services import wait_until
from workers.engine.pool import ChildDiedError, Pool, processes_for

TOWNS = ["Tanjung Lirih", "Muara Sendu", "Bukit Remang", "Teluk Hening", "Padang Sunyi"]
GOODS = ["beras", "cabai", "bawang", "gula", "telur", "garam", "jagung"]
RESULTS = [
    "SELECT article_id, summary, topic, confidence, story_id FROM view_articles",
    "SELECT article_id, tone, confidence, evidence FROM view_tones",
    "SELECT article_id, entity_id, name, mentions FROM view_entities",
    "SELECT article_id, position, speaker, text FROM view_quotations",
]
# Python runs a module of this name as it starts, so this reaches the pool's children.
POISONING = f"""
import os, signal
from storage.results import saving

analyse = saving.analyse

def analyse_or_die(batch, *arguments):
    if any(article.title == {POISON!r} for article in batch):
        os.kill(os.getpid(), signal.SIGKILL)
    return analyse(batch, *arguments)

saving.analyse = analyse_or_die
"""


def write_fiction(cli, count, *more):
    rows = [
        {
            "title": f"Harga {GOODS[n % 7]} di {TOWNS[n % 5]} naik {n} persen",
            "text": f"Harga {GOODS[n % 7]} di {TOWNS[n % 5]} naik {n} persen pada pekan ini. "
            f'"Pasokan {GOODS[n % 7]} terlambat {n} hari," kata Kepala Dinas Perdagangan Ratna Wulandari.',
            "published": f"2026-08-{1 + n % 9:02}",
        }
        for n in range(count)
    ]
    (cli.home / "news.jsonl").write_text("\n".join(map(json.dumps, [*more, *rows])))


def query(cli, sql, name="ringkas.db"):
    with closing(sqlite3.connect(cli.home / name)) as connection:
        return sorted(connection.execute(sql))


def analysed(cli):
    return query(cli, "SELECT count(analysed_at) FROM articles")[0][0]


def start_import(cli, count):
    write_fiction(cli, count)
    process = cli.start("import", "news.jsonl", "--processes", 2)
    wait_until(lambda: analysed(cli), 120)
    children = psutil.Process(process.pid).children(recursive=True)
    assert len(children) == 2
    return process, children


def have_ended(children):
    return all(not child.is_running() or child.status() == psutil.STATUS_ZOMBIE for child in children)


def test_a_small_job_gets_no_pool():
    assert processes_for(0) == processes_for(1000) == 1


def test_a_call_returns_or_raises_as_it_would_here_and_a_dead_child_is_replaced():
    with closing(Pool(1)) as pool:
        first = pool.call(os.getpid)
        with pytest.raises(ValueError, match="invalid literal"):
            pool.call(int, "tiga")
        assert pool.call(os.getpid) == first != os.getpid()
        with pytest.raises(ChildDiedError):
            pool.call(os._exit, 1)
        second = pool.call(os.getpid)
    assert second != first
    assert not psutil.pid_exists(second)


@pytest.mark.slow
def test_import_and_batch_store_what_one_process_does(cli):
    write_fiction(cli, 650)
    for processes in 1, 3:
        cli.env["RINGKAS_DATABASE_URL"] = f"sqlite:///{cli.home}/{processes}.db"
        cli("import", "news.jsonl", "--processes", processes)
        assert cli.json("batch", "--sentences", 1, "--processes", processes)["done"] == 650

    for sql in RESULTS:
        assert query(cli, sql, "3.db") == query(cli, sql, "1.db") != []


@pytest.mark.slow
def test_the_children_serve_either_database(cli, database_url):
    write_fiction(cli, 250)
    cli.env["RINGKAS_DATABASE_URL"] = database_url
    cli("import", "news.jsonl", "--processes", 2)

    assert cli.json("batch", "--only", "tone", "--processes", 2)["done"] == 250


@pytest.mark.slow
def test_a_killed_child_loses_nothing(cli):
    process, children = start_import(cli, 1000)
    children[0].kill()

    assert process.wait(120) == 0
    assert analysed(cli) == 1000
    assert "Traceback" not in process.log.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_import_leaves_no_process_and_is_finished_by_the_next(cli, number):
    process, children = start_import(cli, 1500)
    os.killpg(process.pid, number)

    assert process.wait(60) == (130 if number == signal.SIGINT else -number)
    wait_until(lambda: have_ended(children))
    assert "Traceback" not in process.log.read_text()
    cli("import", "news.jsonl")
    assert analysed(cli) == 1500


@pytest.mark.slow
def test_an_article_that_kills_every_child_is_parked_alone(cli):
    write_fiction(cli, 250, {"title": POISON, "text": "Berita rekaan ini tidak pernah selesai dibaca."})
    (cli.home / "sitecustomize.py").write_text(POISONING)
    cli.env["PYTHONPATH"] = str(cli.home)

    assert cli.json("import", "news.jsonl", "--processes", 2, code=1, process=True)["parked"] == 1
    assert query(cli, "SELECT title FROM articles WHERE analysed_at IS NULL") == [(POISON,)]
