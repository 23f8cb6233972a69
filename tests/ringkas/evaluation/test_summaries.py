import json

import pytest

from ringkas.errors import InputError
from ringkas.evaluation.intervals import estimate
from ringkas.evaluation.summaries import MEASURES, score_summary
from ringkas.evaluation.summary_comparison import compare


def test_precision_and_recall_are_averaged_over_references_before_f():
    scores = score_summary("", [0, 1, 2], picks=[[0, 1], [2, 5, 6, 7]])
    assert scores == pytest.approx({"precision": 0.5, "recall": 0.625, "f": 2 * 0.5 * 0.625 / 1.125})


def test_picks_serve_for_rouge_where_there_is_no_written_reference():
    sentences = ["Harga naik.", "Warga mengeluh."]
    assert score_summary("Harga naik.", [0], picks=[[0]], sentences=sentences) == dict.fromkeys(MEASURES, 1)
    assert score_summary("Harga naik.", [0], ["Lain sekali."], [[0]], sentences)["rouge_1"] == 0


def test_a_pick_past_the_article_is_an_error():
    with pytest.raises(InputError, match="sentence 1, but the article has only 0 to 0"):
        score_summary("Harga naik.", [0], picks=[[1]], sentences=["Harga naik."])


def test_the_interval_is_students():
    assert estimate([1, 2, 3]).margin == pytest.approx(4.302653 / 3**0.5)
    assert estimate([0.5]).show() == "50.0"


def test_gains_over_lead_are_paired_by_article():
    articles = [{"lead": {"f": low}, "dice": {"f": low + 0.1}} for low in (0.1, 0.5, 0.8)]
    assert compare(articles)["dice"].over_lead["f"].show(sign="+") == "+10.0 ±0.0"


@pytest.fixture
def paper(shared):
    articles = json.loads((shared / "data" / "mmr_paper_tables.json").read_text())

    def means(method, numbers=range(1, 31)):
        scored = [
            {method: score_summary("", row["system"].get(method, [0, 1, 2]), picks=row["respondents"])}
            for row in articles
            if row["article"] in numbers
        ]
        return {measure: score.mean for measure, score in compare(scored)[method].scores.items()}

    return means


@pytest.mark.parametrize(
    ("method", "precision", "recall"),
    [
        ("jaccard", 0.581481481, 0.590740741),
        ("dice", 0.577777778, 0.587037037),
        ("cosine", 0.592592593, 0.601851852),
    ],
)
def test_the_papers_picks_give_its_figures(paper, method, precision, recall):
    assert (paper(method)["precision"], paper(method)["recall"]) == pytest.approx(
        (precision, recall), abs=1e-9
    )


def test_its_sixteen_articles_favour_dice_over_cosine(paper):
    sixteen = [*range(1, 9), *range(16, 24)]
    assert paper("dice", sixteen)["f"] == pytest.approx(0.593483, abs=1e-6)
    assert paper("cosine", sixteen)["f"] == pytest.approx(0.579594, abs=1e-6)


def test_lead_beats_the_paper_on_its_own_data(paper):
    assert paper("lead")["f"] == pytest.approx(0.617, abs=5e-4)
