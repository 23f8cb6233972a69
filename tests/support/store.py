"""A store filled through the real analysis stage, in the test's own process."""

import itertools

import pytest

from storage.archive import articles
from storage.archive.articles import Article
from storage.queue import jobs
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from workers.context import Context
from workers.engine.tasks import run_task
from workers.engine.tick import tick
from workers.settings.root import Settings

_numbers = itertools.count(1)


def add_articles(context, *details, analyse=True):
    """Store an article for each dict of `Article` fields, as if fetched from a feed. Returns their ids."""
    new = {}
    for fields in details:
        url = f"https://kabar.example/berita/{next(_numbers)}"
        usual = {"source": "antara", "origin": "feed", "url": url, "title": None, "content": "full"}
        new[url] = Article(**usual | fields)
    with context.database.write() as connection:
        ids = list(articles.add(connection, new).values())
        jobs.enqueue(connection, Kind.ANALYSE, ids)
    if analyse:
        drain(context, Kind.ANALYSE)
    return ids


def drain(context, *kinds):
    """Do all the work of these kinds that is due now, one turn after another."""
    scope = Scope(kinds=kinds) if kinds else Scope()
    while tasks := tick(context, scope):
        run_task(context, scope, tasks[0])


def context_for(database_url, **settings):
    return Context.open(Settings(**{"database_url": database_url, "sources": []} | settings))


@pytest.fixture
def context(database_url):
    """A Context over an empty database of each kind, with no sources."""
    opened = context_for(database_url)
    yield opened
    opened.database.close()
