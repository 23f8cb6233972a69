"""Real processes, killed and cut off. `--full` runs 2,000 articles; the seeded short form runs 240."""

import random
import resource
import sys
import time
from collections import Counter
from contextlib import suppress

import psutil
import pytest
from sqlalchemy import func, select

from storage.database.connection import StorageError
from storage.database.schema import open_database
from storage.queue.jobs import Kind, make_due
from storage.tables.articles import articles, bodies
from storage.tables.results import classifications, summaries
from storage.tables.work import jobs
from tests.support import portal as faults
from tests.support.poisoned import POISON
from tests.support.services import PostgreSQL, postgresql_folder, wait_until

pytestmark = pytest.mark.timeout(1200)

LASTING = {
    "timeout": [faults.hang, faults.drip_headers, faults.drip_body],
    "network": [faults.cut],
    "redirects": [faults.redirect_loop],
    "rate_limited": [faults.status(429, retry_after=1)],
    "server_error": [faults.status(500)],
    "too_large": [faults.endless],
}
SETTINGS = """
log_level = "error"
lease_seconds = 8
[fetch]
delay_seconds = 0
timeout_seconds = 1.5
max_bytes = 1_000_000
retry_seconds = 0.05
min_poll_seconds = 0.5
max_poll_seconds = 1
"""


class Scene:
    """A portal with good, flaky and broken articles, and the store that should end up with them."""

    def __init__(self, cli, portal, url, request, waves):
        self.portal, self.random = portal, random.Random(7)
        self.wave = (2000 if request.config.getoption("--full") else 240) // waves
        self.good, self.bad = [], {}
        for cause, answers in LASTING.items():
            for answer in answers:
                post = portal.add()
                portal.fault(post.path, answer)
                self.bad[portal.link(post)] = cause
        self.bad[portal.link(portal.add(POISON))] = "crash"
        cli.config.write_text(SETTINGS + portal.settings())
        cli.env["RINGKAS_DATABASE_URL"] = url
        cli.module = "tests.support.poisoned"
        self.database = open_database(url)

    def publish(self):
        """Another wave of good articles, a few of which fail on the first try."""
        for _ in range(self.wave):
            post = self.portal.add(publisher=self.random.choice(["antara", "tribun"]), feeds=[])
            if self.random.random() < 0.03:
                self.portal.fault(
                    post.path, self.random.choice(self.random.choice([*LASTING.values()][:2])), times=1
                )
            self.portal.publish(post, "/rss" if post.publisher == "tribun" else "/rss/terkini.xml")
            self.good.append(post)

    def rows(self, statement):
        try:
            with self.database.read() as connection:
                return connection.execute(statement).all()
        except StorageError:
            return []

    def wait_for_work_in_hand(self):
        """So that the next fault strikes while the last wave is under way."""
        stored = select(articles.c.id).filter_by(url=self.portal.link(self.good[-1]))
        wait_until(lambda: self.rows(stored), 120, "the next poll")
        time.sleep(self.random.uniform(0, 0.05))

    def settled(self):
        analysed = self.rows(select(func.count(articles.c.analysed_at)).filter_by(content="full"))
        owed = self.rows(select(func.count()).where(jobs.c.kind.in_(["fetch", "analyse"]), ~jobs.c.parked))
        return analysed == [(len(self.good),)] and owed == [(0,)]

    def parked(self):
        causes = select(articles.c.url, jobs.c.cause).join(jobs, jobs.c.subject == articles.c.id)
        return dict(self.rows(causes.where(jobs.c.parked)))

    def check(self):
        whole = select(articles.c.url, bodies.c.text).join(bodies).where(articles.c.content == "full")
        stored = Counter(map(tuple, self.rows(whole.where(articles.c.title != POISON))))
        assert stored == Counter((self.portal.link(post), "\n\n".join(post.paragraphs)) for post in self.good)
        for table in summaries, classifications:
            assert self.rows(select(func.count()).select_from(table)) == [
                (len(self.good) + len(self.bad) - 1,)
            ]
        assert self.parked() == self.bad
        assert self.rows(select(func.count()).where(articles.c.story_id.is_(None))) == [(1,)]


@pytest.fixture
def own_postgresql():
    if not postgresql_folder():
        pytest.skip("PostgreSQL's server programs (initdb, postgres) are not installed")
    server = PostgreSQL("fsync=off")
    yield server
    server.close()


@pytest.mark.slow
def test_celery_stores_every_good_article_once_through_every_fault(
    cli, portal, broker, own_postgresql, request
):
    scene = Scene(cli, portal, own_postgresql.new_database(), request, waves=10)
    cli.env["RINGKAS_BROKER_URL"] = broker.url
    workers = [cli.start("worker", "--concurrency", 4) for _ in range(2)]
    schedulers = [cli.start("scheduler") for _ in range(2)]

    def kill_children():
        for child in wait_until(psutil.Process(workers[0].pid).children, what="the worker's children"):
            with suppress(psutil.NoSuchProcess):  # the poison got there first
                child.kill()

    def kill_a_worker():
        cli.kill(workers[1])
        workers[1] = cli.start("worker", "--concurrency", 4)

    def kill_the_schedulers():
        for scheduler in schedulers:
            cli.kill(scheduler)
        schedulers[:] = [cli.start("scheduler") for _ in range(2)]

    def repeat_messages():
        for process in workers:
            psutil.Process(process.pid).suspend()
        waiting = wait_until(lambda: broker.client.lrange("ringkas:fetch", 0, -1), what="a waiting message")
        broker.client.lpush("ringkas:fetch", *waiting * 10)
        for process in workers:
            psutil.Process(process.pid).resume()

    def outage(begin, end, seconds):
        return lambda: (begin(), time.sleep(seconds), end())

    for fault in (
        kill_children,
        kill_a_worker,
        kill_the_schedulers,
        repeat_messages,
        broker.client.flushall,
        outage(broker.stop, broker.start, 2),
        outage(broker.freeze, broker.thaw, 7),
        outage(own_postgresql.stop, own_postgresql.start, 2),
        outage(portal.down, portal.up, 2),
        lambda: None,
    ):
        scene.publish()
        scene.wait_for_work_in_hand()
        fault()

    wait_until(scene.settled, 300, "the end of the work")
    # A broken page that was last tried in the portal's outage shows that cause until its next try.
    with scene.database.write() as connection:
        make_due(connection, Kind.FETCH)
    wait_until(lambda: scene.parked() == scene.bad, 120, "the broken pages' next try")
    scene.check()
    for process in workers + schedulers:
        assert process.poll() is None, process.log.read_text()
        process.terminate()
    assert [process.wait(60) for process in workers + schedulers] == [0] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the files of a running process")
@pytest.mark.slow
def test_one_process_stores_every_good_article_once_through_kills_and_a_full_disk(
    cli, portal, tmp_path, request
):
    kills = 20 if request.config.getoption("--full") else 6
    scene = Scene(cli, portal, f"sqlite:///{tmp_path}/ringkas.db", request, waves=kills + 1)
    running = cli.start("run")

    def supervised(condition):
        """Restart the process whenever the poison has killed it, as systemd would."""
        nonlocal running
        if running.poll() is not None:
            assert running.returncode == -9, running.log.read_text()
            running = cli.start("run")
        return condition()

    def last_wave_is_in():
        return scene.rows(select(articles.c.id).filter_by(url=portal.link(scene.good[-1])))

    for _ in range(kills):
        scene.publish()
        wait_until(lambda: supervised(last_wave_is_in), 120, "the next poll")
        time.sleep(scene.random.uniform(0, 0.05))
        cli.kill(running)
    wait_until(lambda: supervised(scene.settled), 300, "the end of the work")

    # No file may reach past 20 KB, so each write of the database fails while the short log still works.
    process = psutil.Process(running.pid)
    unlimited = process.rlimit(resource.RLIMIT_FSIZE)
    scene.publish()
    scene.wait_for_work_in_hand()
    process.rlimit(resource.RLIMIT_FSIZE, (20_000, unlimited[1]))
    wait_until(
        lambda: "waiting for the database" in running.log.read_text(), what="the report of a full disk"
    )
    process.rlimit(resource.RLIMIT_FSIZE, unlimited)

    wait_until(scene.settled, 300, "the end of the work")
    assert running.poll() is None
    scene.check()
