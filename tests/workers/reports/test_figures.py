from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import update

from ringkas.errors import InputError
from storage.filters import Filters, time_zone
from storage.tables.articles import articles
from tests.support.coverage import PERTAMINA, WEEK
from workers.actions.reports import make_report
from workers.actions.searching import count_matches
from workers.actions.tone import correct_tone
from workers.reports.coverage import without_passing
from workers.reports.document import KeyFigures, Number, Paragraph, Table
from workers.reports.periods import Period
from workers.reports.request import ReportRequest

WIB = time_zone("WIB")


def numbers(document):
    for section in document.sections:
        for block in *section.blocks, section.sheet:
            if isinstance(block, KeyFigures):
                yield from (figure.number for figure in block.figures)
            elif isinstance(block, Table):
                yield from (cell for row in block.rows for cell in row if isinstance(cell, Number))


def prose(report):
    blocks = (block for section in report.document.sections for block in section.blocks)
    return " ".join(block.text for block in blocks if isinstance(block, Paragraph))


def test_every_figure_equals_that_of_its_search(context, ids):
    moment = datetime(2025, 6, 15, 10, 30, 7, 500, WIB)
    for filters in (
        PERTAMINA,
        Filters(**WEEK),
        Filters(entities=("Pertamina",), **WEEK),
        Filters(query="Pertamina OR PLN", since="7d"),
        Filters(query="Pertamina", since="2025-06-11", until="2025-06-11"),
        Filters(query="Pertamina", since="2025-01-01", zone="Europe/Berlin"),
        replace(PERTAMINA, tones=("negatif",), sources=("detik", "antara"), places=("Jawa Tengah",)),
        replace(PERTAMINA, passing=True),
        Filters(query="kebakaran OR apresiasi", entities=("Pertamina",), **WEEK),
    ):
        rivals = ("PLN",) if filters.query or filters.entities else ()
        report = make_report(context, ReportRequest(filters, rivals=rivals), moment)
        asked = replace(filters, dated=True, until=filters.until or moment.isoformat()).pinned(moment)
        assert 0 < report.figures.total.matches == count_matches(context, asked, exact=True).total
        for issue in report.figures.issues:
            stories = (replace(without_passing(asked), story=story) for story in issue.story_ids)
            assert issue.articles == sum(count_matches(context, one).total for one in stories)
        searchable = {number for number in numbers(report.document) if number.search}
        assert len(searchable) > 10
        for number in searchable:
            assert number.value == count_matches(context, number.search, exact=True).total, number.search


def test_a_week_is_counted_against_the_one_before_and_against_a_rival(context, ids):
    report = make_report(context, ReportRequest(PERTAMINA, rivals=("PLN",), language="id"))
    figures = report.figures
    assert (figures.total.articles, figures.total.passing, figures.before.articles) == (5, 1, 2)
    assert figures.total.tones == {"positif": 3, "netral": 0, "negatif": 2}
    assert [step.tally.articles for step in figures.steps] == [1, 0, 2, 0, 1, 0, 1]
    assert [step.before.articles for step in figures.steps] == [1, 0, 0, 0, 0, 0, 1]
    assert {one.entity.name: one.articles for one in figures.speakers} == {
        "Ratna Wulandari": 3,
        "Bambang Prakoso": 2,
    }
    assert {one.name: one.articles for one in figures.provinces} == {"Jawa Barat": 3, "Jawa Tengah": 2}
    assert [one.articles for one in figures.media.values()] == [2, 2, 1, 0]
    for sentence in (
        "Pada periode ini tercatat 5 berita tentang Pertamina di 3 media.",
        "1 berita yang hanya menyebutnya sepintas, sehingga seluruhnya ada 6 berita.",
        "3 berita positif dan 2 berita negatif.",
        "Pangsa pemberitaan Pertamina sebesar 71%, sedangkan PLN 29%.",
    ):
        assert sentence in prose(report)


def test_no_rise_is_claimed_over_a_period_that_was_not_monitored(context, ids):
    report = make_report(context, ReportRequest(replace(PERTAMINA, since="2025-06-05")))
    assert report.figures.before is None
    assert "There is no comparison" in prose(report)


def test_a_period_that_is_not_over_is_compared_with_as_much_of_the_one_before(context, ids):
    figures = make_report(context, ReportRequest(PERTAMINA), datetime(2025, 6, 11, 15, tzinfo=WIB)).figures
    assert figures.before.articles == 1
    assert [step.before is not None for step in figures.steps] == [True] * 3 + [False] * 4


def test_without_dates_it_covers_the_week_up_to_the_newest_match(context, ids):
    document = make_report(context, ReportRequest(Filters(query="PLN"))).document
    assert document.subtitle == "Period: 8–14 June 2025"


def test_a_tone_corrected_for_the_subject_counts_only_in_a_report_on_that_subject(context, ids):
    def tone(**options):
        clippings = make_report(context, ReportRequest(PERTAMINA, **options)).figures.clippings
        return next(one.tone for one in clippings if one.id == ids[0])

    correct_tone(context, ids[0], "Sari", "positif", subject="Pertamina")
    assert (tone(), tone(subject="PT Pertamina")) == ("negatif", "positif")


def test_articles_that_never_name_the_subject_are_not_said_to_be_about_it(context, ids):
    text = prose(make_report(context, ReportRequest(Filters(query="PLN", **WEEK), subject="Pertamina")))
    assert "2 news articles about PLN." in text
    assert "2 articles do not name Pertamina, and count as neutral." in text
    assert "do not name" not in prose(make_report(context, ReportRequest(PERTAMINA, subject="Pertamina")))


def test_articles_without_a_tone_are_not_passed_off_as_free_of_bad_news(context, ids):
    with context.database.write() as connection:
        connection.execute(update(articles).where(articles.c.id.in_(ids[:2])).values(tone=None))
    text = prose(make_report(context, ReportRequest(PERTAMINA)))
    assert "No tone has been judged yet for 2 news articles." in text
    assert "no negative news" not in text


def test_too_many_articles_are_refused(context, ids, monkeypatch):
    monkeypatch.setattr("storage.reports.clippings.MAX_ARTICLES", 5)
    with pytest.raises(InputError, match="at most 5 articles"):
        make_report(context, ReportRequest(PERTAMINA))


@given(st.integers(0, 10**8), st.integers(1, 10**5) | st.integers(1, 10**9))
def test_steps_cover_a_period_exactly(offset, seconds):
    since = datetime(2020, 1, 1, tzinfo=WIB) + timedelta(seconds=offset)
    until = since + timedelta(seconds=seconds)
    steps = Period(since, until).steps()
    assert [step.since for step in steps] + [until] == [since] + [step.until for step in steps]
    assert len(steps) < 110 and all(step.since < step.until for step in steps)
