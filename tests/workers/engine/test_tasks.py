"""All articles here are fiction."""

from unittest.mock import Mock

from sqlalchemy import select, text

from storage.queue import runs
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.queue.tasks import Task
from storage.tables.work import jobs
from tests.support.store import add_articles, context_for, drain
from workers.engine.tasks import run_task
from workers.engine.tick import prepare, tick
from workers.runs import batch
from workers.settings.schedules import Batch
from workers.stages import analyse

RICE = {"text": "Harga beras naik di Tanjung Lirih pagi ini."}


def holders(context):
    with context.database.read() as connection:
        return connection.scalars(select(jobs.c.holder)).all()


def test_an_analysis_of_too_much_text_gives_back_the_rest_as_it_commits(context, monkeypatch):
    add_articles(context, *[RICE] * 3, analyse=False)
    monkeypatch.setattr(analyse, "_TASK_CHARACTERS", 0)
    write = Mock(wraps=context.database.write)
    monkeypatch.setattr(context.database, "write", write)

    assert run_task(context, Scope(), Task(Kind.ANALYSE)) == [Task(Kind.ANALYSE)]

    assert write.call_count == 2  # the claim, and the results
    assert (context.analysed, holders(context)) == (1, [None, None])


def test_articles_that_are_fetched_one_at_a_time_are_analysed_together(database_url, portal):
    for _ in range(2):
        portal.add()
    sources = [{"name": "antara", "feeds": portal.feeds(), "delay_seconds": 0}]
    context = context_for(database_url, sources=sources)
    prepare(context)
    drain(context, Kind.POLL)
    (fetch,) = tick(context, Scope())
    with context.database.write() as connection:  # such jobs go singly, as at a paced site
        connection.execute(jobs.update().values(crashes=1))

    assert [task.kind for task in run_task(context, Scope(), fetch)] == [Kind.FETCH]
    assert run_task(context, Scope(), fetch) == []
    (analysis,) = tick(context, Scope())
    run_task(context, Scope(), analysis)

    assert context.analysed == 2


def test_a_batch_that_is_cancelled_in_the_middle_of_a_step_leaves_nothing_queued(context, monkeypatch):
    add_articles(context, RICE)
    with context.database.write() as connection:
        run_id = runs.start(connection, "batch", Batch().model_dump(mode="json", by_alias=True))
    step = batch.step

    def cancelled_meanwhile(context, run):
        with context.database.write() as connection:
            runs.end(connection, run_id, "cancelled", "by the operator")
        return step(context, run)

    monkeypatch.setattr(batch, "step", cancelled_meanwhile)
    run_task(context, Scope(), Task(Kind.RUN))

    assert holders(context) == []
    with context.database.read() as connection:
        assert runs.load(connection, run_id).outcome == "by the operator"


def test_postgresql_keeps_no_plan_from_when_the_queue_was_short(postgresql):
    context = context_for(postgresql.new_database())
    for _ in range(8):
        add_articles(context, RICE)

    with context.database.read() as connection:
        assert connection.scalar(text("SELECT count(*) FROM pg_prepared_statements")) == 0
        assert connection.scalar(text("SHOW plan_cache_mode")) == "force_custom_plan"
