"""Floors for the figures in docs/quality.md."""

from functools import cache
from statistics import fmean

import pytest

from benchmarks import summary_picks
from benchmarks.summaries import headline_coverage
from ringkas.evaluation.rouge import rouge
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.summarizer import summarize_document
from ringkas.text.document import preprocess
from training.corpora import rows


@cache
def articles(name):
    return [(preprocess(row["sentences"], row["title"]), row["summary"]) for row in rows(name)]


@cache
def rouge_1(name, titled=True, **options):
    scores = []
    for document, reference in articles(name):
        summary = summarize_document(
            document if titled else document._replace(title=None), SummaryOptions(**options)
        )
        scores.append(rouge(summary.text, [reference]).rouge_1.f)
    return 100 * fmean(scores)


@pytest.mark.parametrize(
    ("name", "options", "floor"),
    [
        ("summaries_test", {}, 2.8),
        ("summaries_test", {"words": 60}, 5.6),
        ("summaries_test", {"titled": False}, 2.4),
        ("summaries_detik", {}, 1.8),
    ],
)
def test_learned_beats_lead(shared, name, options, floor):
    assert rouge_1(name, **options) - rouge_1(name, method="lead") >= floor


@pytest.mark.slow
def test_learned_covers_the_headline(shared):
    documents = [preprocess(row["text"], row["title"]) for row in rows("fortnight")]
    assert headline_coverage(documents, SummaryOptions()) >= 0.90


def test_learned_picks_the_sentences_that_state_the_headlines_fact(shared):
    recall, precision = summary_picks.score("learned")
    assert recall >= 0.81
    assert precision >= 0.76


def test_real_summaries_hold_no_half_of_a_quotation(shared):
    for document, _ in articles("summaries_test"):
        picked = {sentence.index for sentence in summarize_document(document, SummaryOptions()).sentences}
        for index in picked:
            assert not document.sentences[index].starts_in_quote or index - 1 in picked
            assert not document.sentences[index].ends_in_quote or index + 1 in picked
