import email
import email.policy
import socket
import ssl
from datetime import timedelta
from email.utils import format_datetime

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html
from pydantic import TypeAdapter
from standardwebhooks import Webhook, WebhookVerificationError

from ringkas.messages.language import LANGUAGES
from storage.database.connection import now
from tests.support.receivers import SECRET, MailServer, Receiver
from workers.display.controls import one_line
from workers.display.hyperlinks import web_link
from workers.settings.watchlists import DestinationSettings
from workers.watchlists.channels import DeliveryError, Envelope, send
from workers.watchlists.channels.email import compose
from workers.watchlists.channels.telegram import markup
from workers.watchlists.messages import length, notification_of

destination = TypeAdapter(DestinationSettings).validate_python
pieces = st.sampled_from(
    [
        "<b>",
        "</a>",
        "&amp;",
        '"',
        "\r\n",
        "Bcc: x@kabar.example",
        "=?utf-8?q?a=0D=0Ab?=",
        "😀" * 90,
        " ",
        "é" * 70,
    ]
)
portal_text = st.lists(pieces | st.text(st.characters(exclude_categories=["Cs", "Cn"])), max_size=8).map(
    lambda parts: one_line("Judul " + "".join(parts))
)


def alert(title="Harga naik", **changes):
    return {
        "story_id": 1, "article_id": 1, "title": title, "url": "https://kabar.example/1?a=1&b=2",
        "source": "antara", "published_at": None, "topic": "ekonomi", "summary": "Harga naik lagi.",
    } | changes  # fmt: skip


def envelope(*alerts):
    return Envelope("alert-1", now(), notification_of("BBM", alerts or [alert()], LANGUAGES["en"]))


def failure(settings):
    with pytest.raises(DeliveryError) as caught:
        send(destination(settings), envelope())
    return caught.value


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context, with `trust()` to make its authority a known one."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    context.trust = lambda: monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return context


def test_a_stock_library_verifies_the_signature(receiver):
    send(destination(receiver.webhook()), envelope(alert("Rp10.000 – “naik” 😀")))
    (request,) = receiver.requests
    assert Webhook(SECRET).verify(request.body, request.headers)["subject"] == "[BBM] Rp10.000 – “naik” 😀"
    with pytest.raises(WebhookVerificationError):
        Webhook(SECRET).verify(request.body, request.headers | {"webhook-id": "alert-2"})


@pytest.mark.parametrize(
    ("status", "cause", "final"),
    [
        (307, "redirected", True), (400, "refused", True), (410, "refused", True),
        (408, "server_error", False), (429, "rate_limited", False), (502, "server_error", False),
    ],
)  # fmt: skip
def test_an_http_status_says_whether_to_try_again(receiver, status, cause, final):
    receiver.answers = [(status, {"Location": f"{receiver.url}/elsewhere"}, "")]
    error = failure(receiver.webhook())
    assert (error.cause, error.final, len(receiver.requests)) == (cause, final, 1)


def test_retry_after_is_read_as_seconds_or_a_date(receiver):
    date = format_datetime(now() + timedelta(hours=1), usegmt=True)
    receiver.answers = [(503, {"Retry-After": value}, "") for value in ("120", date, "soon")]
    waits = [failure(receiver.webhook()).retry_after for _ in range(3)]
    assert waits == [120, pytest.approx(3600, abs=30), None]


def test_a_long_or_cut_reply_to_an_accepted_webhook_is_no_failure(receiver):
    receiver.answers = [(200, {}, "a" * 100_000), (200, {"Content-Length": 500}, "a")]
    assert [send(destination(receiver.webhook()), envelope()) for _ in range(2)] == [None, None]


def test_silence_and_a_closed_port_are_tried_again(receiver):
    receiver.answers = ["hang"]
    assert failure(receiver.webhook(timeout_seconds=0.2)).cause == "timeout"
    with socket.socket() as mute:
        mute.bind(("127.0.0.1", 0))
        port = mute.getsockname()[1]
        mail = MailServer().destination(port=port, timeout_seconds=0.2)
        closed = [failure(mail), failure(receiver.webhook(url=f"http://me:hush@127.0.0.1:{port}/hush"))]
        assert [(one.cause, one.final, "hush" in str(one)) for one in closed] == [
            ("network", False, False)
        ] * 2
        mute.listen()
        assert failure(mail).cause == "timeout"


def test_https_is_verified(tls):
    with Receiver(tls) as receiver:
        assert failure(receiver.webhook()).cause == "certificate"
        tls.trust()
        send(destination(receiver.webhook()), envelope())
        assert len(receiver.requests) == 1


def test_a_secret_that_is_missing_or_unusable_is_named_and_not_shown(receiver, monkeypatch):
    settings = receiver.webhook(secret={"env": "HOOK_SECRET"})
    assert str(failure(settings)) == "hook: the environment variable HOOK_SECRET is not set"
    monkeypatch.setenv("HOOK_SECRET", "hush")
    error = failure(settings)
    assert error.final and "base64" in str(error) and "hush" not in str(error)
    assert not receiver.requests


def test_telegrams_own_words_explain_a_refusal(receiver):
    moved = '{"ok": false, "description": "group was upgraded", "parameters": {"migrate_to_chat_id": -7}}'
    receiver.answers = [(400, {}, moved), (502, {}, "<html>"), (200, {}, "<html>")]
    errors = [failure(receiver.telegram()) for _ in range(3)]
    assert str(errors[0]) == "chat: answered HTTP 400 group was upgraded; set chat = -7"
    assert [error.final for error in errors] == [True, False, False]


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_mail_is_encrypted_and_verified_before_logging_in(tls, security):
    logins = []

    def authenticate(server, session, envelope, mechanism, login):
        logins.append(login.password)
        return AuthResult(success=login.password == b"right", handled=False)

    options = {"tls_context" if security == "starttls" else "ssl_context": tls}
    with MailServer(authenticator=authenticate, auth_require_tls=security == "starttls", **options) as server:
        settings = server.destination(security=security, username="ringkas", password="right")
        assert failure(settings).cause == "certificate" and not logins
        tls.trust()
        assert failure(settings | {"password": "wrong"}).cause == "refused"
        send(destination(settings), envelope())
        assert len(server.mails) == 1


def test_mail_is_not_sent_in_the_clear_by_default(mail_server):
    error = failure(mail_server.destination(security=None))
    assert error.cause == "misconfigured" and "STARTTLS" in str(error) and not mail_server.mails


def test_a_mail_is_the_same_on_every_attempt(mail_server):
    same, desk = envelope(), destination(mail_server.destination())
    mail_server.replies["DATA"] = "451 try later"
    with pytest.raises(DeliveryError, match="451 try later") as caught:
        send(desk, same)
    mail_server.replies.clear()
    send(desk, same)
    assert not caught.value.final
    assert len({(mail["Message-ID"], mail["Date"]) for mail in mail_server.mails}) == 1


def test_no_recipient_is_dropped_in_silence(mail_server):
    settings = mail_server.destination(to=["a@kabar.example", "b@kabar.example"])
    mail_server.replies["b@kabar.example"] = "450 greylisted"
    assert not failure(settings).final and not mail_server.mails
    mail_server.replies["b@kabar.example"] = "550 unknown"
    assert send(destination(settings), envelope()) == "desk: b@kabar.example was refused: 550 unknown"
    mail_server.replies["a@kabar.example"] = "550 unknown"
    assert failure(settings).final
    assert mail_server.recipients == [["a@kabar.example"]]


@given(portal_text)
def test_portal_text_stays_text_in_mail(text):
    desk = destination(MailServer().destination())
    sent = envelope(alert(text, summary=text, source=text))
    raw = compose(desk, sent)
    mail, plain = (
        email.message_from_bytes(one, policy=email.policy.default) for one in (raw, compose(desk, envelope()))
    )
    assert raw.isascii() and max(map(len, raw.splitlines())) <= 998 and mail.keys() == plain.keys()
    assert mail["Subject"].replace(" ", "") == sent.message.subject.replace(" ", "")
    page = html.fromstring(mail.get_body(["html"]).get_content())
    assert [node.tag for node in page.body.iter()] == ["body", "div", "p", "h2", "a", "p", "p"]
    assert page.findtext(".//a") == text


@given(portal_text, st.sampled_from([1, 2, 5, 6, 20]), st.sampled_from([1, 100]))
def test_portal_text_stays_text_in_telegram_and_within_its_length(text, count, times):
    alerts = [alert(text * times, summary=text * times, source=text * times)] * count
    notification = notification_of("😀" * 80, alerts, LANGUAGES["id"])
    shown = etree.fromstring(f"<message>{markup(notification)}</message>")
    assert [node.tag for node in shown] == ["b"] + ["a"] * count
    assert length("".join(shown.itertext())) <= 4096


def test_only_a_web_address_becomes_a_link():
    assert web_link("javascript:alert(1)") is None
    assert web_link('https://kabar.example/a b"><i>') == "https://kabar.example/a%20b%22%3E%3Ci%3E"
