import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from ringkas.evaluation.rouge import rouge
from training.corpora import rows

SCORER = RougeScorer(["rouge1", "rouge2", "rougeL"])
texts = st.lists(
    st.sampled_from(["a", "B", "c", "d,", "Rp1.000", "café", "a-c", "\n", "İ"]), max_size=80
).map(" ".join)


def check(summary, references):
    wanted = SCORER.score_multi(references, summary).values()
    for ours, theirs in zip(rouge(summary, references), wanted, strict=True):
        assert (*ours, ours.f) == pytest.approx(tuple(theirs))


@given(texts, st.lists(texts, min_size=1, max_size=3))
def test_rouge_agrees_with_the_rouge_score_package(summary, references):
    check(summary, references)


def test_it_agrees_on_real_articles(shared):
    for row in rows("summaries_train")[:100]:
        check(" ".join(row["sentences"][:3]), [row["summary"]])
