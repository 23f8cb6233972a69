from datetime import date, timedelta
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from interfaces.web.charts import MOST_BARS, volume_bars


def test_empty_days_get_a_bar_too():
    bars = volume_bars({"2026-08-12": 5}, date(2026, 8, 10), date(2026, 8, 13))
    assert [(bar.first.day, bar.count) for bar in bars] == [(10, 0), (11, 0), (12, 5), (13, 0)]


@given(st.dictionaries(st.dates(date(2024, 1, 1), date(2027, 1, 1)).map(date.isoformat), st.integers(1, 999)))
def test_bars_are_few_leave_no_gap_and_lose_no_article(by_day):
    bars = volume_bars(by_day)

    assert len(bars) <= MOST_BARS
    assert sum(bar.count for bar in bars) == sum(by_day.values())
    assert all(right.first - left.last == timedelta(1) for left, right in pairwise(bars))
