import re

import pytest

from tests.support.receivers import SECRET
from workers.settings.loading import parse_settings

HOOK = f'[[destinations]]\nname = "hook"\ntype = "webhook"\nurl = "http://127.0.0.1/"\nsecret = "{SECRET}"\n'
MAIL = '[[destinations]]\nname = "desk"\ntype = "email"\nhost = "localhost"\nfrom = "a@kabar.example"\n'
CHAT = '[[destinations]]\nname = "chat"\ntype = "telegram"\nchat = -1\n'
WATCH = '[[watchlists]]\nname = "BBM"\n'
DIGEST = WATCH + 'query = "bbm"\ndestinations = "hook"\n'
SCHEDULE = '[[schedules]]\njob = "digest"\ncron = "0 7 * * *"\n'


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (WATCH, "needs a query, filters, or both"),
        (WATCH + 'query = " "', "needs a query, filters, or both"),
        (WATCH + 'query = "???"', "never match"),
        (WATCH + 'query = "((((((bbm))))))"', "nested more than"),
        (WATCH + 'query = "a"\nfilters = { query = "b" }', "give the query once"),
        (WATCH + 'filters = { since = "soon" }', "is not a date"),
        ('[[watchlists]]\nname = "a/b"\nquery = "bbm"', "no slash"),
        (HOOK + WATCH + 'query = "bbm"\ndestinations = ["hok"]', "'hok'; choose from hook"),
        (SCHEDULE + 'name = "pagi"\ndestinations = ["desk"]', "the schedule 'pagi'"),
        (WATCH + 'query = "bbm"\ndigest = "0 7 * * *"', "a digest needs destinations"),
        (HOOK + DIGEST + 'digest = "daily"', "watchlists[1].digest.cron: 'daily' is not a cron line"),
        (HOOK + DIGEST + 'digest_since = "7d"', "needs a digest"),
        (
            HOOK + DIGEST + 'digest = "0 7 * * *"\n' + SCHEDULE + 'name = "watchlist BBM"\npath = "a.md"',
            "belongs to that watchlist",
        ),
        (HOOK.replace(SECRET, "hush"), "openssl rand"),
        (HOOK.replace("http://127.0.0.1/", "file:///hush"), "http:// or https://"),
        (HOOK.replace(f'"{SECRET}"', '{ variable = "hush" }'), '{ env = "NAME" }'),
        (HOOK.replace('"webhook"', '"slack"'), "'webhook', 'email', 'telegram'"),
        (CHAT + 'token = "hush"', "BotFather"),
        (MAIL + 'to = "a@kabar.example, b@kabar.example"', "one plain address"),
        (MAIL + 'to = "a@kabar.example"\npassword = "hush"', "both username and password"),
        (
            MAIL + 'to = "a@kabar.example"\nusername = "a"\npassword = "hush"\nsecurity = "none"',
            "unencrypted",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_cause_and_no_secret(text, told):
    with pytest.raises(ValueError, match=re.escape(told)) as caught:
        parse_settings(text)
    assert "hush" not in str(caught.value)


def test_a_process_that_does_not_send_needs_no_secret():
    assert parse_settings(CHAT + 'token = { env = "NOT_SET_ANYWHERE" }').destinations[0].name == "chat"


@pytest.mark.parametrize(
    ("lines", "since"),
    [
        ('digest = "0 7 * * *"', "24h"),
        ('digest = "0 7 * * 1"', "168h"),
        ('digest = "0 7,17 * * *"', "14h"),
        ('digest = "0 7 * * 1-5"\ndigest_since = "1d"', "1d"),
    ],
)
def test_a_digest_becomes_a_schedule_that_looks_back_to_the_one_before(lines, since):
    (schedule,) = parse_settings(HOOK + DIGEST + lines).schedules
    assert (schedule.name, schedule.job, schedule.destinations) == ("watchlist BBM", "digest", ("hook",))
    assert (schedule.filters.query, schedule.filters.since) == ("bbm", since)
