import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from storage.archive import exports
from storage.database.connection import now
from storage.filters import Filters, time_zone
from storage.queue import runs, schedules
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.queue.tasks import Task
from storage.tables.results import methods, summaries
from storage.tables.work import schedules as schedule_rows
from tests.support.portal import made_up_text
from tests.support.store import add_articles, context_for, drain
from workers.actions.restoring import restore
from workers.engine.tasks import run_task
from workers.engine.tick import prepare, tick
from workers.health.report import report
from workers.runs.starting import cancel_batch, plan_batch, start_batch
from workers.runs.waiting import wait_for_batch


def fill(context, count, **fields):
    return add_articles(context, *({"text": "\n\n".join(made_up_text(n)), **fields} for n in range(count)))


def start(context, filters=None, *, outdated=False, compare=False, **analysis):
    batch = plan_batch(filters or Filters(), analysis, outdated=outdated, compare=compare)
    return start_batch(context.database, context.settings, batch)


def finish(context, run):
    return wait_for_batch(context, run.id, lambda run: None, here=True)


def shown_methods(context):
    return [row["method"] for row in exports.rows(context.database, Filters())]


def stored_summaries(context):
    with context.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(summaries))


def test_a_batch_renews_the_chosen_articles_and_keeps_earlier_results(context):
    fill(context, 2, source="antara")
    fill(context, 1, source="tribun")

    run = finish(context, start(context, Filters(sources=("antara",)), method="cosine", sentences=2))

    assert (run.state, run.total, run.done) == ("done", 2, 2)
    assert shown_methods(context) == ["cosine", "cosine", "learned"]
    assert stored_summaries(context) == 5


def test_a_batch_for_comparison_changes_nothing_that_is_shown(context):
    fill(context, 2)

    finish(context, start(context, method="lead", compare=True))

    assert (shown_methods(context), stored_summaries(context)) == (["learned", "learned"], 4)


def test_outdated_means_analysed_by_another_model(context):
    fill(context, 2)
    with context.database.write() as connection:
        connection.execute(update(methods).filter_by(task="topic").values(model_version="older"))
    fill(context, 1)

    assert finish(context, start(context, outdated=True)).done == 2
    assert finish(context, start(context, outdated=True)).done == 0


def test_the_same_batch_resumes_and_fresh_news_goes_first(context):
    fill(context, 2)
    run = start(context, method="lead")
    run_task(context, Scope(), Task(Kind.RUN))
    add_articles(context, {"text": "Harga beras naik pagi ini."}, analyse=False)

    run_task(context, Scope(), Task(Kind.ANALYSE))

    assert shown_methods(context) == ["learned"] * 3
    assert start(context, method="lead").id == run.id
    assert finish(context, run).done == 2


def test_a_cancelled_batch_does_no_more(context):
    fill(context, 2)
    run = start(context, method="lead")
    run_task(context, Scope(), Task(Kind.RUN))

    assert cancel_batch(context.database, run.id).state == "cancelled"
    drain(context)
    assert shown_methods(context) == ["learned", "learned"]


@pytest.fixture
def scheduled(database_url):
    def scheduled(**job):
        context = context_for(database_url, schedules=[{"name": "nightly", "cron": "0 2 * * *", **job}])
        prepare(context)
        return context

    return scheduled


def miss(context, **period):
    with context.database.write() as connection:
        connection.execute(update(schedule_rows).values(next_at=now() - timedelta(**period)))


def all_runs(context):
    with context.database.read() as connection:
        return runs.latest(connection, 100)


def test_cron_lines_are_read_in_jakarta_time(scheduled):
    with scheduled(job="batch").database.read() as connection:
        assert schedules.next_times(connection)["nightly"].hour == 19


def test_after_downtime_two_schedulers_catch_up_once(scheduled):
    miss(scheduled(job="batch"), days=5)
    restarted = [scheduled(job="batch") for _ in range(4)]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda context: tick(context, Scope()), restarted))
    drain(restarted[0])

    assert [(run.schedule, run.state) for run in all_runs(restarted[0])] == [("nightly", "done")]


def test_a_scheduled_export_fills_in_the_date_and_counts(scheduled, tmp_path):
    context = scheduled(job="export", path=tmp_path / "out/%Y-%m.jsonl", filters={"since": "24h"})
    fill(context, 2)
    fill(context, 1, published_at=now() - timedelta(days=3))
    miss(context, seconds=1)

    drain(context)

    written = tmp_path / f"out/{now().astimezone(time_zone('Asia/Jakarta')):%Y-%m}.jsonl"
    assert [json.loads(line)["id"] for line in written.read_text().splitlines()] == [1, 2]
    assert all_runs(context)[0].done == 2


def test_scheduled_backups_and_pruning_report_their_outcome(scheduled, tmp_path):
    fill(scheduled(job="batch"), 2, published_at=now() - timedelta(days=40))

    for job in {"job": "backup", "path": tmp_path / "saved.db"}, {"job": "prune", "keep_days": 30}:
        context = scheduled(**job)
        miss(context, seconds=1)
        drain(context)

    assert [(run.job, run.state, run.done) for run in all_runs(context)] == [
        ("prune", "done", 2),
        ("backup", "done", 2),
    ]
    assert shown_methods(context) == []


def test_a_failed_run_shows_in_status_with_its_cause(scheduled, tmp_path):
    (tmp_path / "file").touch()
    context = scheduled(job="backup", path=tmp_path / "file/saved.db")
    miss(context, seconds=1)

    drain(context)

    (problem,) = report(context).problems
    assert problem.code == "run_failed"
    assert str(tmp_path / "file") in problem.message


def test_a_backup_that_cannot_be_written_fails_and_is_no_outage(scheduled, tmp_path, monkeypatch):
    context = scheduled(job="backup", path=tmp_path / "saved.db")
    for module in "snapshot", "backups":  # SQLite cannot write to a folder, as it cannot to a full disk
        monkeypatch.setattr(f"storage.database.{module}.replacing", lambda target: nullcontext(tmp_path))
    miss(context, seconds=1)

    drain(context)

    assert [problem.code for problem in report(context).problems] == ["run_failed"]


def test_a_restored_store_does_not_repeat_the_backup_that_it_came_from(scheduled, tmp_path):
    context = scheduled(job="backup", path=tmp_path / "saved.db")
    miss(context, seconds=1)
    drain(context)
    older = (tmp_path / "saved.db").rename(tmp_path / "older.db")
    trial = context_for(f"sqlite:///{tmp_path}/trial.db")

    restore(trial.database, older)
    drain(trial)

    assert not (tmp_path / "saved.db").exists()


def test_the_settings_folder_is_not_read_as_strftime_fields(scheduled, tmp_path, monkeypatch):
    monkeypatch.setenv("RINGKAS_CONFIG", str(tmp_path / "50%done/ringkas.toml"))
    context = scheduled(job="backup", path="saved.db")
    miss(context, seconds=1)

    drain(context)

    assert (tmp_path / "50%done/saved.db").exists()
