from datetime import UTC, datetime

import pytest

from ringkas.errors import InputError
from storage.archive.references import Reference
from storage.filters import Filters
from tests.support.evaluation import ARTICLE, FOOTBALL, RICE, batch, refer, revise, summary_report
from tests.support.store import add_articles


def referenced(context, *details, picks=(0, 1, 2)):
    ids = add_articles(context, *(ARTICLE | one for one in details))
    refer(context, *(Reference(one, "imported", "1", picks=picks) for one in ids))
    return ids


def sizes(context, by, filters=None):
    report = summary_report(context, filters, by=by)
    counts = {row.group: row.articles for row in report.scores}
    assert counts == {row.group: row.articles for row in report.traits}
    return counts


def test_an_empty_store_gives_an_empty_report(context):
    report = summary_report(context, by="week")
    assert report.methods == report.scores == report.traits == report.agreement == ()


def test_rows_are_grouped_by_source_region_topic_and_length(context):
    def words(count):
        return {"sentences": [*RICE[:3], "beras " * (count - 20)]}

    referenced(context, words(800), words(801) | {"region": "bali"}, FOOTBALL | {"source": "tribun"})
    assert sizes(context, "method") == {None: 3}
    assert sizes(context, "source") == {"antara": 2, "tribun": 1}
    assert sizes(context, "scope") == {"national": 2, "regional": 1}
    assert sizes(context, "region") == {"national": 2, "bali": 1}
    assert sizes(context, "length") == {"short": 2, "long": 1}
    assert sizes(context, "topic")["olahraga"] == 1
    assert sizes(context, "source", Filters(query="stadion")) == {"tribun": 1}
    assert sizes(context, "source", Filters(regions=("regional",))) == {"antara": 1}


def test_periods_are_those_of_the_users_zone(context):
    # In Jakarta, Sunday 31 May ends between these two.
    moments = datetime(2026, 5, 31, 16, 59, 59, tzinfo=UTC), datetime(2026, 5, 31, 17, tzinfo=UTC)
    referenced(context, *({"published_at": moment} for moment in moments))
    assert sizes(context, "day") == {"2026-05-31": 1, "2026-06-01": 1}
    assert sizes(context, "week") == {"2026-05-25": 1, "2026-06-01": 1}
    assert sizes(context, "month") == {"2026-05-01": 1, "2026-06-01": 1}
    assert sizes(context, "week", Filters(zone="Europe/Amsterdam")) == {"2026-05-25": 2}
    assert sizes(context, "day", Filters(since="2026-06-01")) == {"2026-06-01": 1}


def test_methods_are_compared_on_the_articles_that_they_share(context):
    referenced(context, {"source": "tribun"})
    referenced(context, {}, picks=(3, 4, 5))
    batch(context, Filters(sources=("tribun",)), method="lead", sentences=1)

    def recalls(**options):
        rows = summary_report(context, **options).scores
        return [(row.method, row.shared, row.articles, round(row.scores["recall"], 3)) for row in rows]

    three, one = "lead (sentences=3)", "lead (sentences=1)"
    methods = summary_report(context).methods
    assert [(method.label, method.articles) for method in methods] == [(three, 2), (one, 1)]
    assert recalls() == [(three, True, 1, 1), (one, True, 1, 0.333)]
    assert recalls(shared=False) == [(three, False, 2, 0.5), (one, False, 1, 0.333)]
    assert recalls(methods=[str(methods[0].id)]) == [(three, True, 2, 0.5)]

    batch(context, Filters(sources=("antara",)), method="cosine")
    assert [row[1:3] for row in recalls()] == [(False, 2), (False, 1), (False, 1)]
    assert recalls(methods=["lead"]) == [(three, True, 1, 1), (one, True, 1, 0.333)]


def test_without_references_there_are_compression_redundancy_and_agreement(context):
    text = ["Beras mahal.", "Beras langka.", "Gula murah.", "Garam asin."]
    add_articles(
        context, {"text": " ".join(text), "sentences": text}, {"text": "Cuplikan.", "content": "teaser"}
    )
    batch(context, method="lead", sentences=1)
    batch(context, method="lead", sentences=2)
    report = summary_report(context)
    assert report.scores == ()
    traits = [(row.articles, row.words, row.compression, round(row.redundancy, 3)) for row in report.traits]
    assert traits == [(1, 6, 0.75, 0.167), (1, 2, 0.25, 0), (1, 4, 0.5, 0.25)]
    assert [row.agreement for row in report.agreement] == pytest.approx([2 / 4, 4 / 5, 2 / 3])


def test_agreement_counts_only_articles_that_both_methods_have(context):
    add_articles(context, ARTICLE, ARTICLE | {"source": "tribun"})
    batch(context, Filters(sources=("tribun",)), method="lead", sentences=2)
    [pair] = summary_report(context).agreement
    assert (pair.articles, pair.agreement) == (1, pytest.approx(0.8))


def test_an_article_that_awaits_its_new_analysis_does_not_count(context):
    corrected, _ = referenced(context, {}, {})
    revise(context, corrected, RICE[1:], analyse=False)
    assert sizes(context, "method") == {None: 1}


def test_mistakes_are_named_with_the_choices(context):
    add_articles(context, ARTICLE)
    for mistake, remedy in (
        ({"by": "year"}, "day, week, month"),
        ({"references": ["gold"]}, "imported, respondent, publisher"),
        ({"methods": ["dice"]}, r"they have lead \(\d\)"),
    ):
        with pytest.raises(InputError, match=remedy):
            summary_report(context, **mistake)
