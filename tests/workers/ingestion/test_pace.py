import random
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workers.ingestion.pace import next_interval, turnover
from workers.settings.sources import FetchSettings

START = datetime(2026, 8, 12, tzinfo=UTC)
SETTINGS = FetchSettings()


def follow(times, length=20):
    """Poll a feed of the last `length` of these publication times. Gives the items missed, and the polls."""
    seen, before, clock, interval, polls = set(), set(), times[length], None, 0
    while clock < times[-1] + timedelta(hours=1):
        listed = [time for time in times if time <= clock][-length:]
        new = set(listed) - before
        pace = turnover(length, len(new), interval, listed if new else [])
        interval = next_interval(interval, pace, length, False, SETTINGS)
        seen, before, polls = seen | new, set(listed), polls + 1
        clock += timedelta(seconds=interval)
    return len(set(times[length:]) - seen), polls


@pytest.mark.parametrize("daytime_an_hour", [10, 45, 100])
def test_a_twenty_item_feed_loses_nothing_through_nights_and_mornings(daytime_an_hour):
    generator, clock, times = random.Random(1), START, []
    while clock < START + timedelta(days=3):
        rate = daytime_an_hour if clock.hour >= 6 else 4
        clock += timedelta(hours=generator.expovariate(rate))
        times.append(clock)

    missed, polls = follow(times)

    assert missed == 0
    assert polls < len(times) / 2 + 3 * 24 * 12


@given(st.none() | st.floats(1, 1e6), st.none() | st.floats(1e-3, 1e9), st.integers(0, 50_000), st.booleans())
def test_the_interval_stays_within_its_bounds(previous, pace, items, stale):
    interval = next_interval(previous, pace, items, stale, SETTINGS)

    assert 30 <= interval <= (300 if items <= 20 and not stale else 1800)
