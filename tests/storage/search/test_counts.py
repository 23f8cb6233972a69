from datetime import UTC, datetime, timedelta

import pytest

from ringkas.errors import InputError
from storage.filters import Filters
from storage.search.counts import Count, count, count_by


def at(text, **fields):
    return {"published_at": datetime.fromisoformat(text), "label": "hukum"} | fields


@pytest.mark.parametrize("query", [None, "kabar", '"kabar rekaan"'])
def test_counts_by_day_topic_and_source(store, query):
    def groups(by, **fields):
        return list(store.ask(count_by, Filters(query=query, **fields), by).groups.items())

    assert groups("day") == groups("topic") == []
    store.add(
        at("2026-03-28T16:59:59Z", label="sains"),
        at("2026-03-28T17:00:00Z", source="tribun"),
        at("2026-03-29T22:30:00Z", source="tribun"),
        at("2026-04-05T00:00:00Z", source="tribun"),
    )
    assert groups("day") == [("2026-03-28", 1), ("2026-03-29", 1), ("2026-03-30", 1), ("2026-04-05", 1)]
    # Summer time began there on the 29th.
    assert groups("day", zone="Europe/Amsterdam", until="2026-04-01") == [
        ("2026-03-28", 2),
        ("2026-03-30", 1),
    ]
    assert groups("day", topics=("sains",)) == [("2026-03-28", 1)]
    assert groups("topic") == [("hukum", 3), ("sains", 1)]
    assert groups("source", since="2026-03-29") == [("tribun", 3)]


def test_a_count_from_a_sample_says_so_and_can_be_refused(store, monkeypatch):
    monkeypatch.setattr("storage.search.selection.MOST_COUNTED", 50)
    start = datetime(2026, 8, 12, tzinfo=UTC)
    store.add(*({"published_at": start + timedelta(seconds=n * n)} for n in range(120)))
    word, narrowed = Filters(query="kabar"), Filters(query="kabar", sources=("antara",))
    assert store.ask(count, word) == store.ask(count, narrowed, exact=True) == Count(120, estimated=False)
    for found in (
        store.ask(count, narrowed),
        store.ask(count_by, word, "day"),
        store.ask(count_by, word, "topic"),
    ):
        assert found.estimated
        assert found.total == pytest.approx(120, rel=0.35)
    exact = store.ask(count_by, word, "source", exact=True)
    assert (exact.groups, exact.estimated) == ({"antara": 120}, False)


def test_an_unknown_grouping_is_refused(store):
    with pytest.raises(InputError, match="day, topic, source"):
        store.ask(count_by, Filters(), "author")
