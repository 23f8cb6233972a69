"""No table drops an article in silence, or shows a figure that its filters have made false."""

import pytest

from ringkas.errors import InputError
from storage.archive.references import Reference
from storage.evaluation.confusion import Cell, articles_in_cell
from storage.evaluation.topics import compare_topics
from storage.filters import Filters
from tests.support.evaluation import ARTICLE, FOOTBALL, RICE, ask, batch, refer, revise, summary_report
from tests.support.store import add_articles


def test_a_method_that_lacks_articles_is_named_and_can_be_left_out(context):
    ids = add_articles(context, ARTICLE, ARTICLE, ARTICLE, ARTICLE | {"source": "tribun"})
    add_articles(context, ARTICLE | {"content": "teaser"})
    refer(context, *(Reference(one, "imported", picks=[0, 1]) for one in ids))
    revise(context, ids[0], RICE[1:])
    batch(context, Filters(sources=("tribun",)), method="cosine")

    report = summary_report(context)

    lacking, outdated = report.left_out["imported"]
    assert {row.articles for row in report.scores} == {1}
    assert "2 articles that not every method has summarized. Missing: cosine (2)" in lacking
    assert "1 article whose picked sentences were corrected" in outdated
    assert ["cosine (3)" in one or "only a teaser" in one for one in report.left_out["traits"]] == [True] * 2
    alone = summary_report(context, without=["cosine"])
    assert ([row.articles for row in alone.scores], alone.left_out["imported"]) == ([3], (outdated,))
    for without, cause in (["cosin"], "no stored method 'cosin'"), (["lead", "cosine"], "keep at least one"):
        with pytest.raises(InputError, match=cause):
            summary_report(context, without=without)


def test_references_that_are_all_left_out_are_still_accounted_for(context):
    [article] = add_articles(context, ARTICLE)
    refer(context, Reference(article, "imported", picks=[0, 1]))
    revise(context, article, RICE[1:])

    assert summary_report(context).unscored == {
        "imported": ("Left out: 1 article whose picked sentences were corrected later.",)
    }


@pytest.fixture
def labelled(context):
    """The model calls them all olahraga."""
    return add_articles(context, *(FOOTBALL | {"label": one} for one in ("olahraga", "Hukum", "hukum", None)))


@pytest.mark.parametrize(
    "by_topic", [{"topics": ("olahraga",)}, {"any_topics": ("olahraga",)}, {"not_topics": ("hukum",)}]
)
def test_a_topic_filter_does_not_inflate_precision(context, labelled, by_topic):
    report = ask(context, compare_topics, Filters(**by_topic))

    [row] = report.scores
    assert (row.scores.topics["olahraga"].precision, row.scores.macro_f1) == (pytest.approx(1 / 3), 0.5)
    assert (row.predicted, row.scores.articles) == ({"olahraga": 3}, 1)
    assert row.notes[0] == "Left out: 1 article with no label."
    assert report.drift[0].against["labels"].macro_f1 is None


def test_nor_can_a_topic_in_the_query(context):
    with pytest.raises(InputError, match="topic filter"):
        ask(context, compare_topics, Filters(query="gol topik:olahraga"))


def test_every_cell_has_the_articles_that_it_counts(context, labelled):
    [row] = ask(context, compare_topics, Filters()).scores
    for truth, counts in row.scores.confusion.items():
        for predicted, count in counts.items():
            found = ask(context, articles_in_cell, Filters(), Cell("labels", row.model_id, truth, predicted))
            assert len(found) == count
    mistaken = ask(context, articles_in_cell, Filters(), Cell("labels", row.model_id, "hukum", "olahraga"))
    assert sorted(one.id for one in mistaken) == labelled[1:3]
