from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from sqlalchemy import text

from storage.archive import articles
from storage.queue import jobs
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.queue.tasks import Task
from tests.support.services import wait_until
from tests.support.store import add_articles, context_for, drain
from workers.engine.tasks import run_task
from workers.engine.tick import prepare, tick


def test_a_fetch_does_not_deadlock_with_a_poll_elsewhere_that_queues_for_its_site(postgresql, portal):
    portal.add()
    sources = [{"name": "antara", "feeds": portal.feeds(), "delay_seconds": 0}]
    context = context_for(postgresql.new_database(), sources=sources)
    prepare(context)
    drain(context, Kind.POLL)
    (task,) = tick(context, Scope())

    with ThreadPoolExecutor(1) as pool, context.database.write() as poll:
        articles.find_by_keys(poll, ["new"])
        fetch = pool.submit(run_task, context, Scope(), task)
        wait_until(lambda: poll.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted")))
        jobs.enqueue(poll, Kind.FETCH, [999], site=task.site)

    fetch.result()
    drain(context)
    assert context.analysed == 1


def test_an_analysis_does_not_deadlock_with_a_correction_of_its_article(postgresql):
    context = context_for(postgresql.new_database())
    (article_id,) = add_articles(context, {"text": "Harga beras naik."}, analyse=False)

    with ThreadPoolExecutor(1) as pool, context.database.write() as correction:
        old = articles.load(correction, [article_id])[article_id]
        articles.save(correction, [(old, replace(old, text="Harga beras turun."))])
        analysis = pool.submit(run_task, context, Scope(), Task(Kind.ANALYSE))
        wait_until(lambda: correction.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted")))
        jobs.enqueue(correction, Kind.ANALYSE, [article_id])

    assert analysis.result() == [Task(Kind.ANALYSE)]
    assert context.analysed == 0
