"""Classifying labelled articles under every combination of method, stemmer and K."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from ringkas.errors import InputError
from ringkas.evaluation.topics import (
    TopicScores,
    best_topic,
    choose_topics,
    model_verdicts,
    score_topics,
    score_verdicts,
    spell_as,
)
from ringkas.evaluation.variants import Setting, Variant, check_grid_size
from ringkas.topics.examples import MAX_TOPICS, Example, fold_label
from ringkas.topics.model import TopicModel, Verdict
from ringkas.topics.options import METHODS, OTHER, TrainingOptions
from ringkas.topics.training import Training


@dataclass(frozen=True, slots=True)
class Predictions:
    scores: TopicScores
    pairs: dict[int, tuple[str, str]]  # by position of the example: its true and its predicted topic
    tuned: Mapping[str, float] = field(default_factory=dict)  # what validation chose, such as {"K": 11}


def topic_variants(methods: Sequence[str], stemmers: Sequence[str], ks: Sequence[int]) -> list[Variant]:
    """With no K given, validation chooses it."""
    methods = list(dict.fromkeys(one for name in methods for one in (METHODS if name == "all" else [name])))
    if ks and "knn" not in methods:
        raise InputError("--neighbours needs --method knn.")
    variants = []
    for method, stemmer in product(methods, stemmers or (None,)):
        for k in ks if ks and method == "knn" else [None]:
            settings: dict[str, Setting] = {"stemmer": TrainingOptions(method, stemmer, k).chosen_stemmer}
            variants.append(Variant(method, settings if k is None else settings | {"K": k}))
    check_grid_size(len(variants))
    return variants


def training_options(variant: Variant, folds: int) -> TrainingOptions:
    k = variant.settings.get("K")
    return TrainingOptions(variant.method, str(variant.settings["stemmer"]), int(k) if k else None, folds)


def of_model(model: TopicModel, examples: Sequence[Example], among: Collection[str]) -> Predictions:
    return _predictions(dict(enumerate(model_verdicts(model, examples))), choose_topics(among, model.topics))


def of_cross_validation(
    training: Training, examples: Sequence[Example], among: Collection[str]
) -> Predictions:
    """`examples` are those that training was given. It may have shuffled them and left some out."""
    position = {id(example): place for place, example in enumerate(examples)}
    answers = {
        position[id(example)]: (example.label, verdict)
        for example, verdict in zip(training.examples, training.held_out, strict=True)
    }
    return _predictions(answers, choose_topics(among, training.model.topics))


def of_own_system(truths: Mapping[int, str], labels: Sequence[str], among: Collection[str]) -> Predictions:
    """The user's own `labels`, at the positions that `truths` has. Their spelling is evened out."""
    topics = sorted(set(truths.values()))
    chosen = {spell_as(topic, topics) for topic in among} or set(topics) - {OTHER}
    spelled = {label: spell_as(fold_label(label), topics) for label in set(labels)}
    if (count := len(set(spelled.values()))) > MAX_TOPICS:
        raise InputError(f"your system gives {count:,} different labels, and the limit is {MAX_TOPICS}")
    if set(topics).isdisjoint(spelled.values()):
        raise InputError(
            f"your system's labels, such as {labels[0][:40]!r}, are none of the true ones: "
            + ", ".join(topics[:10])
        )
    pairs = {place: (truth, spelled[labels[place]]) for place, truth in truths.items() if truth in chosen}
    return Predictions(score_topics(pairs.values()), pairs)


def accuracy_differences(one: Predictions, baseline: Predictions) -> list[int]:
    """For each article that both classified: 1 if only `one` is right, -1 if only the baseline is, or 0."""
    return [
        (truth == guess) - (baseline.pairs[place][0] == baseline.pairs[place][1])
        for place, (truth, guess) in one.pairs.items()
        if place in baseline.pairs
    ]


def _predictions(answers: Mapping[int, tuple[str, Verdict]], among: Collection[str]) -> Predictions:
    pairs = {
        place: (truth, best_topic(verdict, among)[0])
        for place, (truth, verdict) in answers.items()
        if truth != OTHER and (not among or truth in among)
    }
    return Predictions(score_verdicts(answers.values(), among), pairs)
