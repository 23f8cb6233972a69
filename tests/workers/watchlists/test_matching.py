from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import pytest
from sqlalchemy import event, func, select, update

from storage.archive import articles, exports, pruning
from storage.database.connection import now
from storage.queue import jobs
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.queue.tasks import Task
from storage.tables import watchlists as tables
from storage.tables.articles import articles as article_rows
from storage.tables.watchlists import matches
from storage.tables.work import jobs as job_rows
from storage.watchlists.history import recent_deliveries
from tests.support.receivers import deliver, news
from tests.support.store import add_articles, drain
from workers.actions.watchlists import find_watchlist, list_watchlists, volume
from workers.engine.tasks import run_task
from workers.stages import analyse


def matched(context, name="BBM"):
    with context.database.read() as connection:
        return sorted(
            filter(None, connection.scalars(select(matches.c.article_id).filter_by(watchlist=name)))
        )


def count(context, table):
    with context.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def correct(context, article_id, **changes):
    with context.database.write() as connection:
        old = articles.load(connection, [article_id])[article_id]
        jobs.enqueue(connection, Kind.ANALYSE, articles.save(connection, [(old, replace(old, **changes))]))
    drain(context, Kind.ANALYSE)


def test_a_watchlist_matches_what_search_finds(context, watch):
    watch(
        watchlists=[
            {"name": "either", "query": '"Pertamina" OR "harga BBM"'},
            {"name": "stem", "query": "kenaikan -beras"},
            {"name": "narrowed", "query": "harga", "filters": {"sources": ["Tribun"]}},
            {"name": "no query", "filters": {"regions": ["jatim"]}},
            *({"name": f"filler {n}", "query": f"kata{n}"} for n in range(50)),
            {"name": "last", "query": "beras"},
        ]
    )
    add_articles(context, news(1))
    add_articles(
        context,
        news(2, "Harga BBM naik", source="tribun"),
        news(3, "BBM dan harga beras dinaikkan", region="jatim"),
        news(4, "Banjir"),
    )
    found = {one.name: matched(context, one.name) for one in list_watchlists(context)}
    assert {name: ids for name, ids in found.items() if ids} == {
        "either": [1, 2], "stem": [2], "narrowed": [2], "no query": [3], "last": [3],
    }  # fmt: skip
    for one in list_watchlists(context)[:4]:
        assert found[one.name] == sorted(row["id"] for row in exports.rows(context.database, one.filters))


def test_every_form_of_query_matches_as_in_search(context, watch):
    words = ["harga", "dinaikkan", "Serang", "covid", "anak-anak", "jumat", '"harga beras"', "kafé", "dan"]
    forms = ["{0}", "-{0}", "{0} {1}", "{0} OR {1}", "{0} -{1}", "-({0} {1})", "({0} OR -{1}) kota"]
    queries = [form.format(*pair) for form in forms for pair in pairwise(words)]
    watch(watchlists=[{"name": str(n), "query": query} for n, query in enumerate(queries)])
    titles = [
        "Harga beras naik",
        "Beras, harganya",
        "Anak di Serang",
        "Covid-19 menyerang anak-anak",
        "Jum'at di kafe",
    ]
    add_articles(context, *(news(n, title) for n, title in enumerate(titles)))

    found = {one.name: matched(context, one.name) for one in list_watchlists(context)}
    assert len(set(map(tuple, found.values()))) > 10
    for one in list_watchlists(context):
        assert found[one.name] == sorted(row["id"] for row in exports.rows(context.database, one.filters))


def test_a_story_alerts_once_whatever_its_reprints_and_corrections(context, watch, receiver):
    watch(receiver.webhook())
    earlier = now() - timedelta(hours=1)
    _, first = add_articles(context, news(1, source="tribun"), news(1, published_at=earlier))
    deliver(context)
    add_articles(context, news(1, source="detik"))
    correct(context, first, text=news(1)["text"] + " Keterangan itu kemudian diralat.")
    correct(context, first, title=news(2)["title"], text=news(2)["text"])
    deliver(context)
    (request,) = receiver.requests
    assert [alert["article_id"] for alert in request.json["data"]["alerts"]] == [first]


def test_a_story_alerts_when_a_later_report_is_the_first_to_match(context, watch):
    watch(watchlists=[{"name": "BBM", "query": "Pertamina", "filters": {"sources": ["tribun"]}}])
    add_articles(context, news(1))
    assert matched(context) == []
    assert add_articles(context, news(1, source="tribun")) == matched(context)


def test_workers_that_race_announce_each_story_once(context, watch, receiver, monkeypatch):
    watch(receiver.webhook())
    monkeypatch.setattr(analyse, "BUNDLE", 1)
    add_articles(context, *(news(n // 4) for n in range(24)), analyse=False)

    def work(_):
        for _ in range(6):
            run_task(context, Scope(), Task(Kind.ANALYSE))
            run_task(context, Scope(), Task(Kind.DELIVER, "destination hook"))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    drain(context, Kind.ANALYSE)
    deliver(context)
    sent = [title for titles in receiver.titles() for title in titles]
    assert sorted(sent) == sorted(news(n)["title"] for n in range(6))


def test_only_news_alerts(context, watch):
    watch(
        watchlists=[
            {"name": "BBM", "query": "Pertamina"},
            {"name": "slow", "query": "Pertamina", "max_age_hours": 72},
        ]
    )

    def ago(hours):
        return now() - timedelta(hours=hours)

    fresh = add_articles(
        context,
        news(1, published_at=ago(10)),  # after Ringkas was down
        news(2, published_at=None),
        news(3, origin="import", published_at=ago(1)),
        news(4, published_at=ago(-24 * 30)),  # a portal's wrong date
    )
    late = add_articles(context, news(5, published_at=ago(48)))
    add_articles(
        context,
        news(6, published_at=ago(24 * 30)),
        news(7, published_at=None, modified_at=ago(24 * 30)),
        news(8, origin="import", published_at=ago(24 * 365)),
        news(9, origin="import", published_at=None),
        news(10, origin="import", published_at=ago(-24 * 30)),
    )
    assert matched(context) == fresh
    assert matched(context, "slow") == fresh + late


def test_analysing_again_does_not_alert(context, watch):
    ids = add_articles(context, news(1))
    watch()
    with context.database.write() as connection:
        jobs.enqueue(connection, Kind.ANALYSE, ids)
    drain(context, Kind.ANALYSE)
    assert matched(context) == []


@pytest.mark.parametrize(("watching", "days_old", "spent"), [(False, 0, 1), (True, 10, 0)])
def test_nothing_is_matched_where_nothing_can_alert(context, watch, monkeypatch, watching, days_old, spent):
    if watching:
        watch()
    hook, statements = analyse.queue_alerts, []

    def counting(connection, *arguments):
        def note(*_):
            statements[-1] += 1

        statements.append(0)
        event.listen(connection, "before_cursor_execute", note)
        hook(connection, *arguments)
        event.remove(connection, "before_cursor_execute", note)

    monkeypatch.setattr(analyse, "queue_alerts", counting)
    add_articles(context, news(1, published_at=now() - timedelta(days=days_old)))
    assert statements == [spent]  # at most the one that reads the saved watchlists


def test_a_match_and_its_message_commit_with_the_analysis_or_not_at_all(
    context, watch, receiver, monkeypatch
):
    watch(receiver.webhook())
    add_articles(context, news(1), analyse=False)
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "finish", lambda *_: 1 / 0)
        run_task(context, Scope(), Task(Kind.ANALYSE))
    assert (count(context, tables.matches), count(context, tables.deliveries)) == (0, 0)
    drain(context, Kind.ANALYSE)
    assert (count(context, tables.matches), count(context, tables.deliveries)) == (1, 1)
    assert not receiver.requests


def test_pruning_breaks_no_message_and_repeats_no_alert(context, watch, receiver):
    watch(receiver.webhook())
    _, later = add_articles(context, news(1, published_at=now() - timedelta(hours=3)), news(1))
    assert pruning.prune(context.database, now() - timedelta(hours=1)) == 1
    correct(context, later, text=news(1)["text"] + " Keterangan itu kemudian diralat.")
    deliver(context)
    assert receiver.titles() == [[news(1)["title"]]]


def test_a_story_stays_announced_when_its_article_moves_to_another(context, watch):
    watch()
    (first,) = add_articles(context, news(1))
    (other,) = add_articles(context, news(2, published_at=now() - timedelta(hours=25)))
    with context.database.write() as connection:
        connection.execute(update(article_rows).filter_by(id=first).values(story_id=other))
    add_articles(context, news(2))
    assert matched(context) == [first]


def test_old_matches_and_messages_are_forgotten_with_their_jobs(context, watch, receiver):
    watch(receiver.webhook())
    receiver.answers = [(410, {}, "")]
    add_articles(context, news(1))
    deliver(context)
    with context.database.write() as connection:
        connection.execute(update(tables.matches).values(matched_at=now() - timedelta(days=31)))
        connection.execute(update(tables.deliveries).values(created_at=now() - timedelta(days=31)))
    add_articles(context, news(2))
    assert [count(context, table) for table in (tables.matches, tables.deliveries, job_rows)] == [1, 1, 1]


def test_a_watchlist_without_alerts_still_has_its_feed_and_chart(context, watch, receiver):
    watch(receiver.webhook(), watchlists=[{"name": "BBM", "query": "Pertamina", "alerts": False}])
    moment = now()
    add_articles(
        context,
        *[news(1, published_at=moment)] * 2,
        news(2, published_at=moment - timedelta(days=2)),
        news(3, "Banjir"),
    )
    with context.database.read() as connection:
        chart = volume(connection, find_watchlist(context, "BBM"), days=4)
        assert recent_deliveries(connection) == []
    assert matched(context) == [1]
    assert list(chart.groups.values()) == [0, 1, 0, 2]
