from datetime import timedelta

import pytest
from standardwebhooks import Webhook

from storage.database.connection import now
from tests.support.receivers import SECRET, MailServer, Receiver, news

SETTINGS = """
[fetch]
delay_seconds = 0

[[watchlists]]
name = "BBM"
query = '"Pertamina" OR "harga BBM"'
destinations = ["hook", "desk"]

[[destinations]]
name = "hook"
type = "webhook"
url = "{url}"
secret = {{ env = "HOOK_SECRET" }}
gather_seconds = 1

[[destinations]]
name = "desk"
type = "email"
host = "127.0.0.1"
port = {port}
security = "none"
from = "ringkas@kabar.example"
to = "redaksi@kabar.example"
gather_seconds = 1
"""


@pytest.fixture
def servers(cli):
    with Receiver() as receiver, MailServer() as mail_server:
        cli.config.write_text(SETTINGS.format(url=receiver.url, port=mail_server.port))
        cli.env["HOOK_SECRET"] = SECRET
        yield receiver, mail_server


def test_news_on_a_portal_is_delivered_by_one_run(cli, portal, servers):
    receiver, mail_server = servers
    portal.add(**news(1))
    portal.add(**news(1), publisher="tribun")
    portal.add(**news(2, "Harga BBM"))
    portal.add(**news(3, "Banjir"))
    portal.add(**news(4, published_at=now() - timedelta(days=40)))
    cli.config.write_text(cli.config.read_text() + portal.settings())
    receiver.answers = [(503, {}, "")]

    cli("run", "--once")

    assert all(Webhook(SECRET).verify(request.body, request.headers) for request in receiver.requests)
    expected = sorted([news(1)["title"], news(2, "Harga BBM")["title"]])
    assert sorted(title for titles in receiver.titles()[1:] for title in titles) == expected
    mailed = "".join(mail.get_body(["html"]).get_content() for mail in mail_server.mails)
    assert mailed.count("<h2") == 2
    shown = cli.json("watchlists")
    assert [(one["name"], one["volume"]["total"], one["stories"]) for one in shown["watchlists"]] == [
        ("BBM", 3, 2)
    ]
    assert {one["state"] for one in shown["deliveries"]} == {"sent"}
    assert "hook, desk (alerts)" in cli("watchlists").stdout


def test_a_test_message_tells_how_it_went(cli, servers):
    receiver, _ = servers
    receiver.answers = [(403, {}, "")]
    assert "hook: answered HTTP 403" in cli("watchlists", "test", "hook", code=1).stderr
    assert "accepted" in cli("watchlists", "test", "hook").stdout
    assert [request.json["type"] for request in receiver.requests] == ["test", "test"]
    assert "choose from hook, desk" in cli("watchlists", "test", "hok", code=2).stderr


def test_with_no_watchlist_it_shows_how_to_write_one(cli):
    assert "[[watchlists]]" in cli("watchlists").stdout
