import time

import psutil
import pytest

from storage import runs
from tests.support.services import wait_until
from tests.support.store import add_articles, context_for
from workers.distributed.broker import Sender, build_app, check_broker
from workers.distributed.scheduler import send_due_turns


@pytest.fixture
def unserved(broker, tmp_path):
    """A scheduler that has ticked for a while with analysis due and no worker."""
    context = context_for(f"sqlite:///{tmp_path}/ringkas.db", broker_url=broker.url)
    add_articles(context, {"text": "Harga beras naik."}, analyse=False)
    sender = Sender(build_app(context.settings))
    for _ in range(20):
        send_due_turns(context, sender)
    return context, sender


def test_redis_stays_small_while_the_workers_are_down(unserved, broker):
    context, _ = unserved

    assert broker.client.llen("ringkas:analysis") == 32
    assert "32 messages waiting" in check_broker(context.settings)


def test_a_run_gets_its_place_in_a_full_queue(unserved, broker):
    context, sender = unserved
    with context.database.write() as connection:
        runs.start(connection, "prune", {"keep_days": 30})

    broker.client.rpop("ringkas:analysis")
    send_due_turns(context, sender)

    assert b"ringkas.run" in broker.client.lindex("ringkas:analysis", 0)


def test_a_worker_outlives_its_children_dying_just_before_the_broker_does(cli, broker):
    cli.env |= {"RINGKAS_BROKER_URL": broker.url, "RINGKAS_SOURCES": "[]"}
    worker = cli.start("worker", "--concurrency", 8)

    def consuming():
        assert worker.poll() is None, worker.log.read_text()
        return any(client["cmd"] == "brpop" for client in broker.client.client_list())

    wait_until(consuming)
    for child in psutil.Process(worker.pid).children():
        child.kill()
    time.sleep(0.3)
    broker.stop()
    broker.start()

    assert wait_until(consuming)
