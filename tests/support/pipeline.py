"""The pipeline against a loopback portal, one turn at a time or to the end."""

from datetime import timedelta

import pytest
from sqlalchemy import select, update

from storage.archive import exports
from storage.database.connection import now
from storage.filters import Filters
from storage.ingestion.feeds import SUPPLEMENT
from storage.queue import jobs
from storage.tables.sources import sites
from storage.tables.work import jobs as job_rows
from tests.support.store import context_for, drain
from workers.engine.tick import prepare
from workers.health.report import report


class Pipeline:
    """Each `poll` is like a restart: it reads the settings anew, polls every feed, and does what is due."""

    def __init__(self, database_url, portal):
        self.database_url, self.portal = database_url, portal
        self.context = None

    def poll(self, sources=None, **settings):
        self.close()
        if sources is None:
            sources = [{"name": name, "feeds": self.portal.feeds(name)} for name in ("antara", "tribun")]
            sources = [
                one for one in sources if any(p.publisher == one["name"] for p in self.portal.posts.values())
            ]
        fetch = {"delay_seconds": 0, "timeout_seconds": 5} | settings.pop("fetch", {})
        self.context = context_for(self.database_url, sources=sources, fetch=fetch, **settings)
        prepare(self.context)
        with self.context.database.write() as connection:
            jobs.make_due(connection, jobs.Kind.POLL, up_to=SUPPLEMENT)
        drain(self.context)
        return self.articles()

    def wait(self, **period):
        """Let time pass for the pages that wait, and do what has come due."""
        with self.context.database.write() as connection:
            passed = job_rows.c.due_at <= now() + timedelta(**period)
            connection.execute(update(job_rows).where(passed, job_rows.c.kind != "poll").values(due_at=now()))
            connection.execute(update(sites).values(free_at=None))
        drain(self.context)

    def articles(self):
        return list(exports.rows(self.context.database, Filters()))

    def rows(self, table, **equal):
        with self.context.database.read() as connection:
            return connection.execute(select(table).filter_by(**equal)).all()

    def problems(self):
        return {problem.code: problem for problem in report(self.context).problems}

    def close(self):
        if self.context:
            self.context.stop()
            self.context.database.close()


@pytest.fixture
def pipeline(database_url, portal):
    made = Pipeline(database_url, portal)
    yield made
    made.close()
