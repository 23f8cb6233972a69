"""Scores for topics: from pairs of labels, from a model on labelled articles, or by cross-validation."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

from ringkas.errors import InputError
from ringkas.topics.options import OTHER

if TYPE_CHECKING:  # scoring stored results needs no NumPy
    from ringkas.topics.examples import Example
    from ringkas.topics.model import TopicModel, Verdict
    from ringkas.topics.training import Training

_CONFIDENCE_BINS = 10


@dataclass(frozen=True, slots=True)
class ClassScores:
    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True, slots=True)
class TopicScores:
    articles: int
    accuracy: float
    macro_f1: float
    """The plain mean of F1 over the topics that occur as a true label."""
    topics: dict[str, ClassScores]
    confusion: dict[str, dict[str, int]]
    """`confusion[truth][predicted]`, with a row and a column for every topic on either side."""

    def predicted(self, topic: str) -> int:
        """How many articles were given this topic. With none, its precision is undefined."""
        return sum(row[topic] for row in self.confusion.values())


@dataclass(frozen=True, slots=True)
class ModelScores(TopicScores):
    """Scores by most probable topic, and how well the model's confidence matches its accuracy.

    Articles whose true label is `lainnya` count only towards `lainnya_recall`.
    """

    lainnya_share: float
    accuracy_of_rest: float | None
    calibration_error: float
    lainnya_recall: float | None


def score_topics(pairs: Iterable[tuple[str, str]] | Mapping[tuple[str, str], int]) -> TopicScores:
    """Score (truth, predicted) pairs, or a count for each such pair. An undefined score is 0."""
    counts = +Counter(pairs)
    names = sorted({name for pair in counts for name in pair})
    confusion = {truth: {guess: counts[truth, guess] for guess in names} for truth in names}
    topics = {}
    for name in names:
        right, support = confusion[name][name], sum(confusion[name].values())
        predicted = sum(row[name] for row in confusion.values())
        topics[name] = ClassScores(
            right / (predicted or 1), right / (support or 1), 2 * right / (predicted + support), support
        )
    return TopicScores(
        articles=counts.total(),
        accuracy=sum(confusion[name][name] for name in names) / (counts.total() or 1),
        macro_f1=fmean([scores.f1 for scores in topics.values() if scores.support] or [0]),
        topics=topics,
        confusion=confusion,
    )


def calibration_error(pairs: Sequence[tuple[str, str]], confidences: Iterable[float]) -> float:
    """The mean gap between confidence and accuracy, over ten bins of confidence."""
    gaps: dict[int, float] = defaultdict(float)
    for (truth, guess), confidence in zip(pairs, confidences, strict=True):
        gaps[min(int(confidence * _CONFIDENCE_BINS), _CONFIDENCE_BINS - 1)] += confidence - (guess == truth)
    return sum(map(abs, gaps.values())) / len(pairs)


def score_verdicts(answers: Iterable[tuple[str, "Verdict"]], among: Collection[str] = ()) -> ModelScores:
    """Score (truth, verdict) pairs. With `among`, only those topics count and compete."""
    pairs, confidences, answered, declined = [], [], [], []
    for truth, verdict in answers:
        if truth == OTHER:
            declined.append(verdict.topic == OTHER)
        elif not among or truth in among:
            guess, confidence = best_topic(verdict, among)
            pairs.append((truth, guess))
            confidences.append(confidence)
            if verdict.topic != OTHER:
                answered.append(guess == truth)
    if not pairs:
        raise InputError("No article is labelled with a topic to be scored.")
    plain = score_topics(pairs)
    return ModelScores(
        *(plain.articles, plain.accuracy, plain.macro_f1, plain.topics, plain.confusion),
        lainnya_share=1 - len(answered) / len(pairs),
        accuracy_of_rest=fmean(answered) if answered else None,
        calibration_error=calibration_error(pairs, confidences),
        lainnya_recall=fmean(declined) if declined else None,
    )


def best_topic(verdict: "Verdict", among: Collection[str] = ()) -> tuple[str, float]:
    """The most probable topic, of those in `among` if it has any, and its share of their probability."""
    rivals = {topic: verdict.probabilities[topic] for topic in among} or verdict.probabilities
    guess = max(rivals, key=rivals.__getitem__)
    return guess, rivals[guess] / (sum(rivals.values()) or 1)


def score_model(
    model: "TopicModel", examples: Sequence["Example"], among: Collection[str] = ()
) -> ModelScores:
    """Score a model on articles that it was not trained on. A label that it lacks counts as an error."""
    among = choose_topics(among, model.topics)
    return score_verdicts(model_verdicts(model, examples), among)


def model_verdicts(model: "TopicModel", examples: Sequence["Example"]) -> list[tuple[str, "Verdict"]]:
    """Each example's label, as the model spells it, and the model's answer."""
    from ringkas.topics.classifier import classify_words
    from ringkas.topics.model import Verdict

    spelled = {label: spell_as(label, model.topics) for label in {example.label for example in examples}}
    if not knows_a_label(model, examples):
        raise InputError(
            f"No article is labelled with one of the model's topics ({', '.join(model.topics)}). "
            "To score your own topics, cross-validate with --method."
        )
    results = ((spelled[example.label], classify_words(example.words, model)) for example in examples)
    return [(truth, Verdict(one.topic, one.confidence, one.probabilities)) for truth, one in results]


def knows_a_label(model: "TopicModel", examples: Sequence["Example"]) -> bool:
    labels = {example.label for example in examples}
    return any(spell_as(label, model.topics) in model.topics for label in labels)


def score_held_out(training: "Training", among: Collection[str] = (), teasers: bool = False) -> ModelScores:
    """The cross-validated scores of a training run."""
    verdicts = training.held_out_teasers if teasers else training.held_out
    truths = (example.label for example in training.examples)
    return score_verdicts(zip(truths, verdicts, strict=True), choose_topics(among, training.model.topics))


def spell_as(label: str, topics: Sequence[str]) -> str:
    """The label in the spelling that `topics` has for it: `gaya hidup` is `gaya_hidup`."""
    parts = re.split("[ _-]+", label)
    alike = (topic for topic in topics if re.split("[ _-]+", topic) == parts)
    return label if label in topics else next(alike, label)


def choose_topics(among: Collection[str], topics: Sequence[str]) -> list[str]:
    """The topics that a user named, as the model spells them."""
    chosen = [spell_as(name, topics) for name in among]
    if unknown := [name for name in chosen if name not in topics]:
        raise InputError(f"The model has no topic {unknown[0]!r}. It has {', '.join(topics)}.")
    return chosen
