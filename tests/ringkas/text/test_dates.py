import re
from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.dates import parse_time
from training.corpora import rows

SPELLINGS = {
    "2023-12-04T20:01:00+07:00": [
        "Mon, 04 Dec 2023 20:01:00 +0700",
        "Mon, 04 Dec 2023 20:01:00 WIB",
        "Sen, 04 Des 23 20:01 +07",
        "Senin, 4 Desember 2023 20:01 WIB",
        "SENIN, 4 DESEMBER 2023 - 20.01 wib",
        "Senin 4 Desember 2023 pukul 20.01",
        "Tayang: Senin, 4\xa0Desember  2023 |20:01 WIB",
        "Portal.com - 04/12/2023, 20:01 WIB",
        "20:01 WIB, Senin 4 Desember 2023",
        "2023-12-04 20:01:00",
        "2023-12-04 20.01",
        "2023-12-04 20:01 WIB",
        "2023-12-04T20:01:00WIB",
        "2023/12/04 20:01:00",
        "20231204T200100",
        "4.12.2023 20.01.00",
        "December 4th, 2023 at 8:01 p.m.",
        "Mon Dec  4 20:01:00 2023",
        "Mon Dec 04 2023 20:01:00 GMT+0700 (Waktu Indonesia Barat)",
    ],
    "2023-12-04T00:00:00+07:00": [
        *("04/12/2023", "4/12/23", "04-12-2023", "4 Des 2023", "4 Des. 2023", "4-Dec-23", "Dec 4, 2023"),
        *("2023-12-04", "20231204", "Senin (4/12/2023)", "04/12/2023 12:00 AM", " 4 Desember 2023\n"),
    ],
    "2023-12-04T20:01:00+08:00": ["4 Desember 2023 20:01 WITA", "4 Dec 2023 20:01 GMT+8"],
    "2023-12-04T20:01:00+09:00": ["4 Desember 2023 20:01 WIT", "4 Desember 2023 20:01 (WIT)"],
    "2023-12-04T20:01:00+00:00": ["Mon, 04 Dec 2023 20:01:00 GMT", "2023-12-04T20:01:00Z"],
    "2023-12-04T20:01:00-05:00": ["Mon, 04 Dec 2023 20:01:00 EST", "Mon, 04 Dec 2023 20:01:00 -0500 (EST)"],
    "2023-12-04T20:01:00.250000+00:00": ["2023-12-04T20:01:00.250Z", "2023-12-04 20:01:00.25 UTC"],
}


@pytest.mark.parametrize(("text", "moment"), [(t, m) for m, texts in SPELLINGS.items() for t in texts])
def test_reads_the_spellings_of_feeds_pages_and_spreadsheets(text, moment):
    assert parse_time(text).isoformat() == moment


@pytest.mark.parametrize(
    "text",
    [
        *("", "kemarin", "8 jam yang lalu", "11:49 WIB", "Desember 2023", "4 Desember", "2023", "45264"),
        *("31/02/2023", "12/25/2023", "4 Foo 2023", "4 Des 2023 25:00", "0001-01-01T00:00:00Z", "1701101260"),
        *("4 Des 2023 20:01 XYZ", "4 Des 2023 20:01 +9900", "4-5 Desember 2023", "4 Des 2023 - 5 Des 2023"),
        "4 Des 2023 - 20",
    ],
)
def test_guesses_nothing(text):
    assert parse_time(text) is None


def test_the_given_zone_applies_only_when_the_text_names_none():
    assert parse_time("4 Des 2023 20:01", UTC).utcoffset() == timedelta(0)
    assert parse_time("4 Des 2023 20:01 WIB", UTC).utcoffset() == timedelta(hours=7)


@given(st.datetimes(datetime(1900, 1, 1), datetime(2199, 1, 1)), st.integers(-48, 56))  # noqa: DTZ001
def test_reads_back_the_standard_formats(naive, quarters):
    moment = naive.replace(tzinfo=timezone(timedelta(minutes=15 * quarters)))
    assert parse_time(moment.isoformat()) == moment
    assert parse_time(format_datetime(moment)) == moment.replace(microsecond=0)


@given(st.text() | st.text("0123456789 :./-+TZ²٣", max_size=30))
def test_any_text_gives_an_aware_time_or_none(text):
    moment = parse_time(text)
    assert moment is None or moment.astimezone(UTC) == moment


@pytest.mark.slow
def test_reads_every_date_that_real_portals_wrote(shared):
    files = ("topics_train", "topics_train_damaged", "topics_test", "articles_unlabelled", "feed_items")
    written = {row.get("published") or row.get("pubDate") or "" for name in files for row in rows(name)}
    dated = [text for text in written if re.search(r"\d{4}|\d-\w+-\d", text)]
    assert len(dated) > 15_000
    assert [text for text in dated if parse_time(text) is None] == []
