"""Scores for tone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ringkas.evaluation.topics import CONFIDENCE_BINS, ClassScores, score_topics
from ringkas.tone.labels import NEGATIVE, POSITIVE


@dataclass(frozen=True, slots=True)
class ToneScores:
    examples: int
    accuracy: float
    macro_f1: float
    opposite_share: float
    """The share of all examples that are `positif` and were called `negatif`, or the reverse."""
    calibration_error: float
    """The mean gap between confidence and accuracy, over ten bins of confidence."""
    tones: dict[str, ClassScores]
    confusion: dict[str, dict[str, int]]
    """`confusion[truth][predicted]`."""


def score_tones(answers: Iterable[tuple[str, Mapping[str, float]]]) -> ToneScores:
    """Score pairs of a true tone and a model's probabilities. There must be at least one."""
    pairs = []
    gaps: dict[int, float] = defaultdict(float)
    for truth, probabilities in answers:
        guess = likeliest(probabilities)
        confidence = probabilities[guess]
        pairs.append((truth, guess))
        gaps[min(int(confidence * CONFIDENCE_BINS), CONFIDENCE_BINS - 1)] += confidence - (guess == truth)
    plain = score_topics(pairs)
    return ToneScores(
        examples=plain.articles,
        accuracy=plain.accuracy,
        macro_f1=plain.macro_f1,
        opposite_share=sum(set(pair) == {POSITIVE, NEGATIVE} for pair in pairs) / len(pairs),
        calibration_error=sum(map(abs, gaps.values())) / len(pairs),
        tones=plain.topics,
        confusion=plain.confusion,
    )


def likeliest(probabilities: Mapping[str, float]) -> str:
    """A tie goes to `netral`."""
    return max(probabilities, key=lambda tone: (probabilities[tone], tone not in (POSITIVE, NEGATIVE)))
