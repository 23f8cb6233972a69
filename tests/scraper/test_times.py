from datetime import datetime
from types import SimpleNamespace

import pytest

from ringkas.text.dates import WIB
from scraper.times import settle_time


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
    assert settle_time(at(feed), article, now=at(12)) == at(settled)
