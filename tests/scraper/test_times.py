from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from ringkas.text.dates import WIB
from scraper.articles import choose_published_time
from scraper.parsing.times import plausible_times


def at(hour):
    return hour and datetime(2020, 5, 4, hour, tzinfo=WIB)


@pytest.mark.parametrize(
    ("feed", "page", "exact", "settled"),
    [
        (9, 8, True, 8),
        (9, 8, False, 9),
        (None, 8, False, 8),
        (9, None, False, 9),
        (9, 20, True, 9),
        (20, None, False, None),
        (None, None, False, None),
    ],
)
def test_an_exact_page_time_beats_the_feeds_and_nothing_is_in_the_future(feed, page, exact, settled):
    article = SimpleNamespace(published_at=at(page), exact_time=exact)
    assert choose_published_time(at(feed), article, now=at(12)) == at(settled)


@pytest.mark.parametrize(("page", "settled"), [(1, 1), (4, 11)], ids=["local time", "truly GMT"])
def test_a_page_that_labels_local_time_gmt_gives_way_to_the_feed(page, settled):
    article = SimpleNamespace(published_at=at(page).replace(tzinfo=UTC), exact_time=True)
    assert choose_published_time(at(1), article, now=at(12)) == at(settled)


@pytest.mark.parametrize(
    ("minutes_ahead", "mended"),
    [
        ([20, -30], [None, -30]),
        ([20, 15, -30], [-400, -405, -450]),
        ([390, -30], [-30, -450]),
        ([20], [-400]),
    ],
)
def test_one_scheduled_post_does_not_move_a_feeds_other_times(minutes_ahead, mended):
    now = at(12).astimezone(UTC)
    times, expected = ([n and now + timedelta(minutes=n) for n in some] for some in (minutes_ahead, mended))
    assert plausible_times(times, WIB, now) == expected
