from datetime import UTC, datetime

import pytest

from ringkas.errors import InputError
from storage.filters import FILTERS, Filters, fold_name
from storage.search.conditions import _SQL
from storage.search.resolving import RESOLVED

NOW = datetime(2026, 8, 12, 18, 0, tzinfo=UTC)  # already the 13th in Jakarta


@pytest.mark.parametrize(
    ("fields", "period"),
    [
        ({"since": "today"}, ["2026-08-12 17:00", None]),
        ({"since": "kemarin", "until": "yesterday"}, ["2026-08-11 17:00", "2026-08-12 17:00"]),
        ({"since": "2w", "until": "24h"}, ["2026-07-29 18:00", "2026-08-11 18:00"]),
        ({"until": "01/08/2026", "zone": "Asia/Jayapura"}, [None, "2026-08-01 15:00"]),
        ({"until": "2026-08-01 00:00"}, [None, "2026-07-31 17:00"]),
    ],
)
def test_a_period_is_read_in_the_users_zone(fields, period):
    filters = Filters(**fields)
    assert [end and f"{end.astimezone(UTC):%Y-%m-%d %H:%M}" for end in filters.period(NOW)] == period
    assert filters.pinned(NOW).period() == filters.period(NOW)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"method": "best"}, "unknown summary method"),
        ({"min_confidence": float("nan")}, "from 0 to 1"),
        ({"min_confidence": 80}, "from 0 to 1"),
        ({"query": "a\0b"}, "query holds"),
        ({"sections": ("\udcff",)}, "section holds"),
        ({"topics": ("a",) * 101}, "limit is 100"),
        ({"story": 2**63}, "story"),
        ({"since": "soon"}, "not a date"),
        ({"since": "2026-02-30"}, "not a date"),
        ({"since": "99999w"}, "date"),
        ({"until": "9999-12-31"}, "date"),
        ({"since": "0001-01-01T00:00+07:00"}, "date"),
        ({"zone": "Asia"}, "unknown time zone"),
        ({"since": "2026-08-13", "until": "2026-08-12"}, "is after"),
    ],
)
def test_a_wrong_filter_is_refused_with_its_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        Filters(**fields).period(NOW)


def test_every_filter_has_its_sql():
    assert {one.field for one in FILTERS} == {*_SQL, *RESOLVED, "since", "until"}


def test_filters_come_back_from_their_parameters():
    filters = Filters(query="beras", topics=("ekonomi", "politik"), since="7d", min_confidence=0.5, story=3)
    parameters = {
        one.parameter: list(values) if one.repeatable else values[0] for one, values in filters.given()
    }

    assert parameters.keys() == {"q", "topic", "since", "min_confidence", "story"}
    assert Filters.from_parameters(parameters) == filters


def test_a_name_is_the_same_in_any_case_and_with_any_separator():
    assert len(set(map(fold_name, ["Gaya Hidup", " gaya_hidup", "GAYA-HIDUP", "gayahidup"]))) == 1
