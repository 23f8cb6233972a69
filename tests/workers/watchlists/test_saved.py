"""Watchlists that are kept in SQL."""

from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import update

from ringkas.errors import InputError, NotFoundError
from storage.archive import articles
from storage.database.backups import back_up
from storage.database.connection import now
from storage.filters import Filters
from storage.queue import runs, schedules
from storage.queue.jobs import Kind
from storage.tables.work import schedules as schedule_rows
from tests.support.receivers import SECRET, deliver, news
from tests.support.services import wait_until
from tests.support.store import add_articles, context_for, drain
from workers.actions import watchlists as actions
from workers.actions.searching import count_matches, store_uuid
from workers.engine.tick import prepare
from workers.health.report import report

BBM = {"name": "BBM", "query": "Pertamina", "destinations": ["hook"]}
SCHEDULED = BBM | {"alerts": False, "digest": "0 7 * * *", "report": ["0 7 * * *", "0 8 * * 1"]}


@pytest.fixture
def office(context, watch, receiver):
    """A context with a webhook and no watchlists."""
    watch(receiver.webhook(), watchlists=[])
    return context


def next_times(context):
    with context.database.read() as connection:
        return schedules.next_times(connection)


def make_due(context):
    with context.database.write() as connection:
        connection.execute(update(schedule_rows).values(next_at=now() - timedelta(seconds=1)))


def test_each_change_takes_effect_at_the_next_article(office, receiver):
    add_articles(office, news(1))
    actions.create_watchlist(office, BBM)
    add_articles(office, news(2))
    actions.change_watchlist(office, "BBM", {"paused": True})
    add_articles(office, news(3))
    actions.change_watchlist(office, "BBM", {"paused": False, "query": "banjir"})
    add_articles(office, news(4), news(5, "Banjir"))
    actions.delete_watchlist(office, "BBM")
    add_articles(office, news(6, "Banjir lagi"))
    deliver(office)
    assert [title for titles in receiver.titles() for title in titles] == [
        news(2)["title"],
        news(5, "Banjir")["title"],
    ]


def test_schedules_start_without_a_restart_and_leave_out_marked_articles(office, receiver):
    prepare(office)
    _, marked = add_articles(office, *(news(n, published_at=now() - timedelta(hours=1)) for n in (1, 2)))
    actions.create_watchlist(office, SCHEDULED | {"report_formats": ["html"]})
    actions.mark_irrelevant(office, "BBM", marked)
    make_due(office)
    drain(office, Kind.RUN)
    deliver(office)

    digest, *reports = sorted((one.json for one in receiver.requests), key=lambda sent: sent["type"])
    assert [story["headline"] for story in digest["data"]["stories"]] == [news(1)["title"]]
    assert [one["data"]["articles"] + one["data"]["passing"] for one in reports] == [1, 1]
    with office.database.read() as connection:
        periods = [run.parameters["filters"]["since"] for run in runs.latest(connection, 3)]
    assert periods == ["168h", "24h", "24h"]


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["run", "celery"])
def test_a_running_pipeline_takes_up_a_new_watchlist(office, receiver, cli, mode, request):
    cli.env["RINGKAS_DATABASE_URL"] = office.settings.database_url
    hook = f'name = "hook"\ntype = "webhook"\nurl = "{receiver.url}"\nsecret = "{SECRET}"'
    cli.config.write_text(f"sources = []\n[[destinations]]\n{hook}\n")
    if mode == "celery":
        cli.env["RINGKAS_BROKER_URL"] = request.getfixturevalue("broker").url
        cli.start("scheduler")
        cli.start("worker", "--concurrency", 1)
    else:
        cli.start("run")
    add_articles(office, news(1), analyse=False)
    wait_until(lambda: count_matches(office, Filters()).total, what="the pipeline")

    actions.create_watchlist(office, BBM | {"report": "@daily", "report_formats": ["html"]})
    add_articles(office, news(2), analyse=False)
    wait_until(lambda: receiver.requests, what="the alert")
    make_due(office)
    wait_until(lambda: len(receiver.requests) == 2, what="the report")
    assert [one.json["type"] for one in receiver.requests] == ["watchlist.matched", "report.ready"]


def test_the_report_command_takes_the_subject_rivals_and_marks(office, cli):
    cli.env["RINGKAS_DATABASE_URL"] = office.settings.database_url
    actions.create_watchlist(office, BBM | {"subject": "Pertamina", "rivals": ["Arunika"], "language": "id"})
    _, marked = add_articles(office, news(1), news(2))
    actions.mark_irrelevant(office, "BBM", marked)
    cli("report", "--watchlist", "BBM", "--output", cli.home / "report.html")

    text = (cli.home / "report.html").read_text()
    assert "terhadap Pertamina" in text and "Arunika" in text
    assert news(1)["title"] in text and news(2)["title"] not in text


def test_schedules_follow_every_edit_and_survive_a_restart(office):
    actions.create_watchlist(office, SCHEDULED)
    make_due(office)
    due = next_times(office)
    actions.change_watchlist(office, "BBM", {"subject": "Pertamina"})
    prepare(office)
    assert next_times(office) == due
    assert {one.name for one in report(office).schedules} == set(due)

    actions.change_watchlist(office, "BBM", {"name": "Energi", "report": []})
    assert list(next_times(office)) == ["watchlist Energi"]
    actions.change_watchlist(office, "Energi", {"paused": True})
    assert next_times(office) == {}
    actions.change_watchlist(office, "Energi", {"paused": False})
    assert next_times(office)["watchlist Energi"] > now()
    actions.delete_watchlist(office, "Energi")
    assert next_times(office) == {}


def test_a_renamed_watchlist_keeps_its_marks_and_repeats_no_alert(office, receiver):
    actions.create_watchlist(office, BBM)
    (first,) = add_articles(office, news(1))
    mark = actions.mark_irrelevant(office, "BBM", first)
    actions.change_watchlist(office, "BBM", {"name": "bbm"})
    add_articles(office, news(1, source="tribun"))
    deliver(office)
    assert len(receiver.titles()[0]) == len(receiver.requests) == 1
    assert actions.list_marks(office, "bbm") == [mark]


def test_undo_removes_only_its_own_mark(office):
    watchlist, other = (actions.create_watchlist(office, BBM | {"name": name}) for name in ("BBM", "Lain"))
    (article,) = add_articles(office, news(1))
    first = actions.mark_irrelevant(office, "BBM", article)
    assert actions.mark_irrelevant(office, "BBM", article) == first
    actions.undo_mark(office, "Lain", first.id)
    assert [count_matches(office, one.filters).total for one in (watchlist, other)] == [0, 1]

    actions.undo_mark(office, "BBM", first.id)
    assert count_matches(office, watchlist.filters).total == 1
    second = actions.mark_irrelevant(office, "BBM", article)
    actions.undo_mark(office, "BBM", first.id)
    assert actions.list_marks(office, "BBM") == [second]
    with pytest.raises(NotFoundError):
        actions.mark_irrelevant(office, "BBM", article + 1)


def test_a_mark_follows_a_duplicate_into_its_original(office):
    actions.create_watchlist(office, BBM)
    original, *duplicates = add_articles(office, news(1), news(1), news(1))
    for duplicate in duplicates:
        actions.mark_irrelevant(office, "BBM", duplicate)
        with office.database.write() as connection:
            articles.merge(connection, duplicate, original)
    assert [mark.article_id for mark in actions.list_marks(office, "BBM")] == [original]


def test_a_backup_has_the_watchlists_their_marks_and_the_stores_identity(office, tmp_path):
    actions.create_watchlist(office, BBM | {"subject": "Pertamina", "rivals": ["Shell"]})
    mark = actions.mark_irrelevant(office, "BBM", *add_articles(office, news(1)))
    back_up(office.database, tmp_path / "backup.db")
    copy = context_for(f"sqlite:///{tmp_path}/backup.db")
    with closing(copy.database):
        assert actions.find_watchlist(copy, "BBM").rivals == ("Shell",)
        assert (actions.list_marks(copy, "BBM"), store_uuid(copy)) == ([mark], store_uuid(office))


def test_a_destination_that_leaves_the_settings_is_reported(office, watch):
    actions.create_watchlist(office, BBM)
    watch(watchlists=[])
    add_articles(office, news(1))
    deliver(office)

    assert actions.change_watchlist(office, "BBM", {"query": "BBM"}).missing_destinations == ("hook",)
    assert actions.show_watchlist(office, "BBM", 1).deliveries[0].cause == "destination_removed"
    assert "The watchlist BBM sends to hook, which is no longer in the settings." in [
        problem.message for problem in report(office).problems
    ]


def test_the_settings_outrank_the_page(office, watch, receiver):
    actions.create_watchlist(office, BBM | {"query": "banjir"})
    watch(receiver.webhook())
    assert [one.editable for one in actions.list_watchlists(office)] == [False]
    assert [problem.code for problem in report(office).problems] == ["name_taken"]
    with pytest.raises(InputError, match="in the settings file"):
        actions.delete_watchlist(office, "BBM")


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"name": " bbm "}, "already"),
        ({"name": "a/b"}, "no slash"),
        ({"query": None}, "needs a query"),
        ({"query": "place:Atlantis"}, "no province"),
        ({"destinations": ["http://127.0.0.1/"]}, "no destination"),
        ({"filters": {"since": "7d"}}, "no since or until"),
        ({"subject": "???"}, "a subject is a name"),
        ({"rivals": ["a\0"]}, "not text"),
        ({"query": None, "filters": {"topics": ["ekonomi"]}, "rivals": ["PLN"]}, "rivals need a query"),
        ({"report": "weekly"}, "not a cron line"),
        ({"report": "@weekly", "destinations": []}, "needs destinations"),
        ({"secret": "hush"}, "no such setting"),
    ],
)
def test_a_mistake_is_refused_and_nothing_is_saved(office, keys, told):
    before = actions.create_watchlist(office, BBM)
    with pytest.raises(InputError, match=told):
        actions.create_watchlist(office, BBM | {"name": "Baru"} | keys)
    assert actions.list_watchlists(office) == [before]
