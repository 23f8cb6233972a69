"""The article scorer, then the subject scorer on top of its held-out answers."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from ringkas.evaluation.tone import score_tones
from ringkas.tone.classifier import tone_of
from ringkas.tone.features import Passage, article_passages, subject_passages
from ringkas.tone.labels import TONES
from ringkas.tone.model import Floats, ToneModel
from ringkas.tone.subjects import subject_named
from training.tone.examples import Example
from training.tone.knowledge import WordVectors
from training.tone.learning import ARTICLE, SUBJECT, Learned, Recipe, learn

# Whole articles are what the subject scorer meets in use, and few of its examples were labelled as such.
ORIGIN_WEIGHTS = {"news": 1, "headlines": 1, "companies": 2}


def build_model(examples: Sequence[Example], vectors: WordVectors) -> ToneModel:
    whole = [one for one in examples if one.subject is None]
    article = _learn(whole, [article_passages(one.document) for one in whole], vectors, ARTICLE)
    held_out = {
        id(one.document): _probabilities(row) for one, row in zip(whole, article.held_out, strict=True)
    }
    so_far = ToneModel(article.scorer, article.scorer)
    towards, passages = [], []
    for one in examples:
        if one.subject:
            tone = held_out.get(id(one.document)) or tone_of(one.document, so_far).probabilities
            if found := subject_passages(one.document, subject_named(one.subject), tone):
                towards.append(one)
                passages.append(found)
    return ToneModel(article.scorer, _learn(towards, passages, vectors, SUBJECT).scorer)


def _learn(
    examples: Sequence[Example], passages: Sequence[Sequence[Passage]], vectors: WordVectors, recipe: Recipe
) -> Learned:
    targets = np.array([one.target * ORIGIN_WEIGHTS[one.origin] for one in examples])
    learned = learn(passages, targets, [one.fold for one in examples], vectors, recipe)
    kind = "subjects" if examples[0].subject else "articles"
    for origin in dict.fromkeys(one.origin for one in examples):
        answers = [
            (one, row) for one, row in zip(examples, learned.held_out, strict=True) if one.origin == origin
        ]
        scores = score_tones((one.tones[0], _probabilities(row)) for one, row in answers)
        fair = np.mean([TONES[row.argmax()] in one.tones for one, row in answers])
        print(
            f"Held out, {scores.examples:,} {kind} of {origin}: "
            f"accuracy {scores.accuracy:.3f}, by either tone {fair:.3f}, macro-F1 {scores.macro_f1:.3f}, "
            f"opposite {scores.opposite_share:.3f}, calibration error {scores.calibration_error:.3f}"
        )
    return learned


def _probabilities(scores: Floats) -> dict[str, float]:
    return dict(zip(TONES, softmax(scores).tolist(), strict=True))
