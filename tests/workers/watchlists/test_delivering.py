import logging
import re
from datetime import timedelta

import pytest
from sqlalchemy import select, update
from standardwebhooks import Webhook

from storage.database.connection import now
from storage.queue import jobs
from storage.queue.claims import Scope
from storage.queue.jobs import Kind
from storage.queue.tasks import due_tasks
from storage.tables.watchlists import deliveries
from storage.watchlists.history import recent_deliveries
from tests.support.receivers import SECRET, TOKEN, deliver, news
from tests.support.store import add_articles, drain
from workers.health.report import report
from workers.runs.starting import start_scheduled
from workers.watchlists.deliveries import queue_message


def records(context):
    with context.database.read() as connection:
        return recent_deliveries(connection, limit=1000)[::-1]


def states(context):
    return [(record.state, record.cause) for record in records(context)]


def seconds_to_next_task(context):
    with context.database.read() as connection:
        (task,) = due_tasks(connection, Scope(), horizon=86_400, ahead=86_400)
    return task.wait


def titles(*numbers):
    return [news(number)["title"] for number in numbers]


def test_an_alert_reaches_every_destination(context, watch, receiver, mail_server):
    watch(receiver.webhook(), mail_server.destination(), receiver.telegram())
    (article_id,) = add_articles(context, news(1, url="https://kabar.example/1"), news(2, "Banjir"))[:1]
    deliver(context)
    chat, hook = sorted(receiver.requests, key=lambda request: request.path)
    payload = Webhook(SECRET).verify(hook.body, hook.headers)
    (alert,) = payload["data"]["alerts"]
    assert (payload["type"], payload["data"]["watchlist"]) == ("watchlist.matched", "BBM")
    assert (alert["article_id"], alert["url"]) == (article_id, "https://kabar.example/1")
    assert (chat.path, chat.json["chat_id"]) == (f"/bot{TOKEN}/sendMessage", -100)
    assert f'<a href="{alert["url"]}">{alert["title"]}</a>' in chat.json["text"]
    (mail,) = mail_server.mails
    assert mail["Subject"] == f"[BBM] {alert['title']}"
    assert all(alert["summary"] in mail.get_body([form]).get_content() for form in ("plain", "html"))
    assert states(context) == [("sent", None)] * 3


def test_an_outage_of_hours_ends_in_two_messages_with_nothing_lost(context, watch, receiver):
    watch(receiver.webhook())
    receiver.answers = [(503, {}, "")] * 30
    add_articles(context, news(0))
    deliver(context)
    for number in range(1, 30):
        if number % 10 == 0:
            add_articles(context, news(number))
        deliver(context, minutes=10)
    assert states(context) == [("retrying", "server_error"), ("waiting", None)]
    assert "HTTP 503" in next(one.message for one in report(context).problems if one.code == "parked")
    deliver(context, minutes=10)
    assert receiver.titles()[30:] == [titles(0), titles(10, 20)]
    *tries, last = [(request.headers["webhook-id"], request.body) for request in receiver.requests]
    assert len(set(tries)) == 1 and last[0] != tries[0][0]
    assert states(context) == [("sent", None)] * 2


def test_retries_grow_further_apart(context, watch, receiver):
    watch(receiver.webhook())
    receiver.answers = [(500, {}, "")] * 7
    add_articles(context, news(1))
    waits = []
    for _ in range(7):
        before = now()
        deliver(context, hours=1)
        waits.append((records(context)[0].next_try_at - before).total_seconds())
    assert all(
        0 <= wait - least < 5 for wait, least in zip(waits, [5, 15, 45, 135, 405, 600, 600], strict=True)
    )


def test_a_message_on_which_the_receiver_chokes_is_overtaken(context, watch, receiver):
    watch(receiver.webhook())
    receiver.answers = [(500, {}, "")]
    add_articles(context, news(1))
    deliver(context)
    add_articles(context, news(2))
    with context.database.write() as connection:
        connection.execute(update(deliveries).values(created_at=now() - timedelta(minutes=61)))
    deliver(context)
    add_articles(context, news(3))
    deliver(context)
    assert receiver.titles() == [titles(1), titles(2), titles(3)]


def test_a_refusal_parks_the_message_until_retry(context, watch, receiver):
    watch(receiver.webhook())
    receiver.answers = [(401, {}, "")]
    add_articles(context, news(1))
    deliver(context)
    add_articles(context, news(2))
    deliver(context, days=5)
    assert states(context) == [("parked", "refused"), ("sent", None)]
    assert "hook: answered HTTP 401" in next(
        p.message for p in report(context).problems if p.code == "parked"
    )
    with context.database.write() as connection:
        assert jobs.retry_failed(connection) == 1
    deliver(context)
    assert receiver.titles() == [titles(1), titles(2), titles(1)]
    assert receiver.requests[0].headers["webhook-id"] == receiver.requests[2].headers["webhook-id"]


def test_a_message_for_a_removed_destination_is_parked(context, watch, receiver):
    watch(receiver.webhook())
    add_articles(context, news(1))
    watch()
    deliver(context)
    assert states(context) == [("parked", "destination_removed")]


def test_the_whole_destination_rests_for_as_long_as_it_asks(context, watch, receiver):
    watch(receiver.telegram())
    receiver.answers = [(429, {}, '{"ok": false, "parameters": {"retry_after": 900}}')]
    add_articles(context, news(1))
    drain(context, Kind.DELIVER)
    assert 850 < seconds_to_next_task(context) <= 900


def test_a_burst_goes_in_few_messages_at_telegrams_pace(context, watch, receiver):
    watch(receiver.telegram())
    add_articles(context, *(news(n) for n in range(15)))
    add_articles(context, *(news(n) for n in range(15, 45)))
    assert [record.alerts for record in records(context)] == [20, 20, 5]
    drain(context, Kind.DELIVER)
    assert len(receiver.requests) == 1 and seconds_to_next_task(context) > 2
    deliver(context, seconds=1)
    sent = "".join(request.json["text"] for request in receiver.requests)
    assert len(receiver.requests) == 3 and re.findall(r'">(.*?)</a>', sent) == titles(*range(45))


def test_the_first_alert_leaves_at_once_and_those_close_behind_leave_together(context, watch, receiver):
    watch(receiver.webhook(gather_seconds=600))
    add_articles(context, news(0))
    deliver(context)
    for number in 1, 2, 3:
        add_articles(context, news(number))
        drain(context, Kind.DELIVER)
    assert receiver.titles() == [titles(0)] and 550 < seconds_to_next_task(context) <= 600
    with context.database.write() as connection:
        sent = deliveries.c.sent_at.is_not(None)
        connection.execute(update(deliveries).where(sent).values(sealed_at=now() - timedelta(seconds=600)))
    deliver(context)
    assert receiver.titles() == [titles(0), titles(1, 2, 3)]


def test_secrets_reach_neither_the_database_nor_the_log(context, watch, receiver, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "ringkas")
    monkeypatch.setenv("BOT", TOKEN)
    watch(receiver.telegram(token={"env": "BOT"}), receiver.webhook())
    echo = f'{{"ok": false, "description": "no /bot{TOKEN}/sendMessage"}}'
    receiver.answers = [(404, {}, echo)] * 2
    add_articles(context, news(1))
    deliver(context)
    with context.database.read() as connection:
        rows = connection.execute(select(deliveries)).all()
    logged = [vars(record) for record in caplog.records]
    told = repr((rows, records(context), report(context), context.settings, logged))
    assert "no /bot***/sendMessage" in told
    assert not any(secret in told for secret in (TOKEN, SECRET, "private-path"))


def test_a_message_with_a_key_is_queued_once(context, watch, mail_server):
    watch(mail_server.destination())
    for _ in range(2):
        with context.database.write() as connection:
            queue_message(connection, context.settings, ["desk", "desk"], "digest-1", "Pagi", "a", "<p>a", {})
        deliver(context)
    assert [mail["Subject"] for mail in mail_server.mails] == ["Pagi"]


def test_a_watchlists_digest_is_scheduled_and_sent_in_parts_to_telegram(
    context, watch, receiver, mail_server
):
    watchlist = {"name": "BBM", "query": "Pertamina", "alerts": False, "digest": "0 7 * * *"}
    watch(mail_server.destination(), receiver.telegram(), watchlists=[watchlist])
    add_articles(context, *(news(n) for n in range(7)), news(7, "Banjir"))
    with context.database.write() as connection:
        start_scheduled(connection, context.settings, *context.settings.schedules, "Asia/Jakarta")
    drain(context, Kind.RUN)
    deliver(context, seconds=1)
    (mail,) = mail_server.mails
    first, second = (request.json["text"] for request in receiver.requests)
    assert mail["Subject"].startswith("BBM, ") and "(1/2)" in first and "(2/2)" in second
    for shown in mail.get_body(["html"]).get_content(), first + second:
        assert all(title in shown for title in titles(*range(7))) and "Banjir" not in shown


@pytest.mark.parametrize(("setting", "own"), [("id", None), ("en", "id")])
def test_alerts_follow_the_watchlists_language_or_the_setting(
    context, watch, receiver, mail_server, setting, own
):
    watchlist = {"name": "BBM", "query": 'Pertamina OR "harga BBM"', "language": own}
    watch(mail_server.destination(), receiver.telegram(), watchlists=[watchlist])
    context.settings = context.settings.model_copy(update={"language": setting})
    add_articles(context, news(1), news(2))
    deliver(context)
    (mail,), (chat,) = mail_server.mails, receiver.requests
    assert "[BBM] 2 peristiwa baru: " in mail["Subject"]
    assert "Pantauan: BBM" in mail.get_body(["html"]).get_content()
    assert " · peristiwa " in mail.get_body(["plain"]).get_content()
    assert chat.json["text"].startswith("<b>BBM: 2 peristiwa baru</b>")
