"""The shipped tone model beside a word list, on the test sets: `python -m benchmarks.tone`."""

import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from ringkas.evaluation.tone import ToneScores, likeliest, score_tones
from ringkas.text.document import Document, preprocess
from ringkas.tone.classifier import judge_document, load_tone_model
from ringkas.tone.labels import NEGATIVE, NEUTRAL, POSITIVE, TONES
from ringkas.tone.subjects import subject_named
from training.corpora import rows
from training.news_labels import labelled_items
from training.tone.knowledge import memberships, word_lists

System = Callable[[Document, str | None], dict[str, float]]


class Case(NamedTuple):
    document: Document
    tones: tuple[str, ...]  # the main one, then any other that is fair
    subject: str | None = None


class Scores(NamedTuple):
    either_tone: float
    by_main_tone: ToneScores


@cache
def held_out_cases() -> dict[str, list[Case]]:
    items = [(item, preprocess(item.text, item.title)) for item in labelled_items("test") if item.tones]
    return {
        "feed items": [Case(document, item.tones) for item, document in items if item.file == "feed_items"],
        "articles": [Case(document, item.tones) for item, document in items if item.file == "fortnight"],
        "subjects of both": [
            Case(document, (tone,), name) for item, document in items for name, tone in item.subjects
        ],
        "market headlines": [
            Case(preprocess("", row["title"]), (row["tone"],)) for row in rows("tone_headlines_test")
        ],
        "company articles": [
            Case(preprocess(row["text"], row["title"]), (row["tone"],), row["subject"])
            for row in rows("tone_subject_test")
        ],
    }


def shipped_model(document: Document, subject: str | None) -> dict[str, float]:
    return judge_document(document, subject, load_tone_model()).probabilities


def word_list(document: Document, subject: str | None) -> dict[str, float]:
    """Positive minus negative words in the headline and lead, or in the sentences naming the subject."""
    sentences = [one for one in (document.title, *document.sentences) if one]
    read = (
        [one for one in sentences if subject_named(subject).possible.search(one.text)]
        if subject
        else sentences[:2]
    )
    balance = sum(
        _polarity(term) for one in read for term in (*one.tokens, *map(" ".join, pairwise(one.tokens)))
    )
    guess = POSITIVE if balance > 0 else NEGATIVE if balance < 0 else NEUTRAL
    return {tone: float(tone == guess) for tone in TONES}


def _polarity(term: str) -> int:
    groups = {
        name.split(".")[0] for name, listed in zip(word_lists(), memberships(term), strict=True) if listed
    }
    return ("positive" in groups) - ("negative" in groups)


def score(system: System, cases: list[Case]) -> Scores:
    answers = [(case, system(case.document, case.subject)) for case in cases]
    return Scores(
        fmean(likeliest(answer) in case.tones for case, answer in answers),
        score_tones((case.tones[0], answer) for case, answer in answers),
    )


def _quality_rows() -> Iterator[str]:
    yield f"{'':30}{'n':>6}{'either':>8}{'accuracy':>10}{'macro-F1':>10}{'opposite':>10}{'calibration':>13}"
    for name, cases in held_out_cases().items():
        for label, system in ("model", shipped_model), ("word list", word_list):
            either, s = score(system, cases)
            yield (
                f"{name:18}{label:12}{s.examples:6}{either:8.3f}{s.accuracy:10.3f}{s.macro_f1:10.3f}"
                f"{s.opposite_share:10.3f}{s.calibration_error:13.3f}"
            )


def _cpu_share() -> float:
    """Of judging an article's tone, against preprocessing it."""
    articles, model = rows("fortnight")[:2000], load_tone_model()
    start = time.process_time()
    documents = [preprocess(row["text"], row["title"]) for row in articles]
    middle = time.process_time()
    for document in documents:
        judge_document(document, None, model)
    return (time.process_time() - middle) / (middle - start)


if __name__ == "__main__":
    print(*_quality_rows(), sep="\n")
    print(f"Tone takes {_cpu_share():.2f} times the CPU time of preprocessing.")
