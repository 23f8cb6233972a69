from base64 import b64decode
from dataclasses import replace

import pytest
from pydantic import ValidationError

from ringkas.errors import InputError
from storage.queue import runs
from storage.queue.jobs import Kind
from tests.support.coverage import PERTAMINA, WEEK
from tests.support.receivers import MailServer, Receiver, deliver
from tests.support.store import drain
from workers.actions.reports import make_report, queue_report
from workers.reports.request import ReportRequest
from workers.runs.report import step
from workers.runs.starting import start_scheduled
from workers.settings.root import Settings
from workers.watchlists.limits import LIMITS

WEEKLY = {"name": "weekly", "cron": "0 7 * * 1", "job": "report"}


def test_a_scheduled_report_reaches_each_channel_once_as_attachments(context, ids, tmp_path):
    with MailServer() as mail, Receiver() as chat, Receiver() as hook:
        schedule = WEEKLY | {
            "watchlist": "BBM",
            "filters": WEEK,
            "versus": "PLN",
            "path": str(tmp_path / "r.docx"),
        }
        context.settings = Settings(
            database_url=context.settings.database_url,
            sources=[],
            language="id",
            destinations=[mail.destination(), chat.telegram(), hook.webhook()],
            watchlists=[{"name": "BBM", "query": "Pertamina"}],
            schedules=[schedule | {"destinations": ["desk", "chat", "hook"], "title": "Juni <b>"}],
        )
        with context.database.write() as connection:
            run_id = start_scheduled(
                connection, context.settings, context.settings.schedules[0], "Asia/Jakarta"
            )
        drain(context, Kind.RUN)
        with context.database.read() as connection:
            run = runs.load(connection, run_id)
        assert run.outcome.startswith("a report of 6 articles queued for desk, chat, hook and written to")
        step(context, run)  # as after a crash
        deliver(context)

    (message,) = mail.mails
    assert message["Subject"] == "Juni <b> · 9–15 Juni 2025"
    assert "tercatat 5 berita" in message.get_body().get_content()
    files = {part.get_filename(): part.get_content() for part in message.iter_attachments()}
    assert [(name[-4:], content[:2]) for name, content in files.items()] == [(".pdf", b"%P"), ("xlsx", b"PK")]

    assert all(request.path.endswith("/sendDocument") for request in chat.requests)
    documents = [request.form["document"] for request in chat.requests]
    assert {one.get_filename(): one.get_payload(decode=True) for one in documents} == files
    caption = chat.requests[0].form["caption"].get_payload(decode=True).decode()
    assert (
        caption.startswith("<b>Juni &lt;b&gt; · ") and "tercatat 5 berita" in caption and len(caption) < 1040
    )

    (request,) = hook.requests
    assert (request.json["type"], request.json["data"]["articles"]) == ("report.ready", 5)
    assert {one["name"]: b64decode(one["base64"]) for one in request.json["attachments"]} == files
    assert (tmp_path / "r.docx").read_bytes().startswith(b"PK")


def test_a_file_that_the_channel_would_refuse_is_not_queued(context, ids, monkeypatch):
    monkeypatch.setitem(LIMITS, "telegram", replace(LIMITS["telegram"], file_bytes=1000))
    with pytest.raises(InputError, match="chat takes"):
        queue_report(context, make_report(context, ReportRequest(PERTAMINA)), ["html"], ["chat"], "key")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({}, "needs a path, destinations, or both"),
        ({"path": "report.doc"}, "end it in .pdf"),
        ({"destinations": ["nobody"]}, "unknown destination"),
        ({"path": "report.pdf", "subject": "?"}, "a subject is a name"),
    ],
)
def test_a_wrong_schedule_is_refused_when_the_settings_are_read(entry, cause):
    with pytest.raises(ValidationError, match=cause):
        Settings(schedules=[WEEKLY | entry])
