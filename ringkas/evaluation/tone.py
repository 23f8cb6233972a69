"""Scores for tone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ringkas.evaluation.topics import ClassScores, calibration_error, score_topics
from ringkas.tone.labels import NEGATIVE, POSITIVE


@dataclass(frozen=True, slots=True)
class ToneScores:
    examples: int
    accuracy: float
    macro_f1: float
    opposite_share: float
    """The share of all examples that are `positif` and were called `negatif`, or the reverse."""
    calibration_error: float
    tones: dict[str, ClassScores]
    confusion: dict[str, dict[str, int]]
    """`confusion[truth][predicted]`."""


def score_tones(answers: Iterable[tuple[str, Mapping[str, float]]]) -> ToneScores:
    """Score pairs of a true tone and a model's probabilities. There must be at least one."""
    pairs, confidences = [], []
    for truth, probabilities in answers:
        pairs.append((truth, guess := likeliest(probabilities)))
        confidences.append(probabilities[guess])
    plain = score_topics(pairs)
    return ToneScores(
        examples=plain.articles,
        accuracy=plain.accuracy,
        macro_f1=plain.macro_f1,
        opposite_share=sum(set(pair) == {POSITIVE, NEGATIVE} for pair in pairs) / len(pairs),
        calibration_error=calibration_error(pairs, confidences),
        tones=plain.topics,
        confusion=plain.confusion,
    )


def likeliest(probabilities: Mapping[str, float]) -> str:
    """A tie goes to `netral`."""
    return max(probabilities, key=lambda tone: (probabilities[tone], tone not in (POSITIVE, NEGATIVE)))
