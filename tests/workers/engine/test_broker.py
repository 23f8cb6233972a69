import os
import signal
import time

import psutil
import pytest

from storage.queue import runs
from tests.support.services import wait_until
from tests.support.store import add_articles, context_for
from workers.distributed.broker import Sender, build_app, check_broker
from workers.distributed.scheduler import send_due_tasks


@pytest.fixture
def unserved(broker, tmp_path):
    """A scheduler that has ticked for a while with analysis due and no worker."""
    context = context_for(f"sqlite:///{tmp_path}/ringkas.db", broker_url=broker.url)
    add_articles(context, {"text": "Harga beras naik."}, analyse=False)
    sender = Sender(build_app(context.settings))
    for _ in range(20):
        send_due_tasks(context, sender)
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
    send_due_tasks(context, sender)

    assert b"ringkas.run" in broker.client.lindex("ringkas:analysis", 0)


class Worker:
    """A worker of eight processes, with no sources."""

    def __init__(self, cli, broker):
        cli.env |= {"RINGKAS_BROKER_URL": broker.url, "RINGKAS_SOURCES": "[]"}
        self.broker, self.process = broker, cli.start("worker", "--concurrency", 8)

    def children(self):
        assert self.process.poll() is None, self.process.log.read_text()
        children = psutil.Process(self.process.pid).children()
        return children if len(children) == 8 else []

    def kill_children(self):
        self.killed = wait_until(self.children, what="a full pool")
        for child in self.killed:
            child.kill()

    def consuming(self):
        return self.children() and any(
            client["cmd"] == "brpop" for client in self.broker.client.client_list()
        )

    def recovered(self):
        return self.consuming() and set(self.children()).isdisjoint(self.killed)


@pytest.mark.slow
def test_a_worker_outlives_its_children_dying_just_before_the_broker_does(cli, broker):
    worker = Worker(cli, broker)
    wait_until(worker.consuming)

    worker.kill_children()
    time.sleep(0.3)
    broker.stop()
    broker.start()

    assert wait_until(worker.recovered)


@pytest.mark.slow
def test_a_worker_outlives_its_children_dying_before_it_first_reaches_the_broker(cli, broker):
    broker.stop()
    worker = Worker(cli, broker)

    worker.kill_children()
    broker.start()

    assert wait_until(worker.recovered)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_a_signal_to_the_whole_group_stops_a_worker_and_a_scheduler_cleanly(cli, broker, stop):
    worker = Worker(cli, broker)
    wait_until(worker.consuming)
    scheduler = cli.start("scheduler")
    wait_until(lambda: "scheduler started" in scheduler.log.read_text())

    for process in scheduler, worker.process:
        os.killpg(process.pid, stop)

        assert process.wait(60) == 0, process.log.read_text()
        assert "Traceback" not in process.log.read_text()
