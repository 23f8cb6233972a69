"""Fit and cross-validate the gains and penalties of `learned`: `python -m training.summary_weights`.

This is policy iteration. Whole summaries are judged: by ROUGE-1 on IndoSum's training articles, and on
current news against the model-labelled sentences and the headline. The weights then move towards the picks
that led to better summaries.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache, partial
from random import Random
from statistics import fmean

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from ringkas.evaluation.rouge import rouge_words
from ringkas.summaries.mmr import Vector
from ringkas.summaries.model import load_model
from ringkas.summaries.weights import Weights
from ringkas.text.document import Document, preprocess
from training.corpora import rows
from training.summaries import FOLDS, fold_models
from training.summary_episodes import CANDIDATES, Choice, Episode, Judge
from training.summary_labels import Labelled, labelled_articles

# What each score counts for. IndoSum's articles are more than twice as many, so each counts for less.
WORTH = {
    "rouge": 4,
    "facts": 2,
    "worthwhile": 1,
    "coverage": 5,
    "repeats": -2,
    "overlap": -1,
    "lacks context": -1,
    "junk": -1,
}
# Set by reading summaries. The fit starts here, and pays for straying far.
PRIOR = np.array([
    Weights(-0.2, 0, 0, 0.1, 5, 0.7, 0.5, 0.3, 0.3),
    Weights(-0.2, 0, -0.4, 0.2, 12, 1.6, 1.1, 0.7, 0.7),
])  # fmt: skip
_PENALTY = 0.003
_TEMPERATURE = 0.03  # While fitting, a candidate that scores this much less is e times less likely.
_ITERATIONS = 2


def by_rouge(document: Document, summary: str) -> Judge:
    sentences = [Counter(rouge_words(sentence.text)) for sentence in document.sentences if sentence.tokens]
    reference = Counter(rouge_words(summary))

    @cache
    def judge(picks: Collection[int]) -> dict[str, float]:
        words = sum((sentences[pick] for pick in picks), Counter())
        return {"rouge": 2 * (words & reference).total() / (words.total() + reference.total())}

    return judge


def by_labels(labels: Labelled, picks: Collection[int]) -> dict[str, float]:
    title, bags = labels.document.title, [set(sentence.stems) for sentence in labels.document.sentences]
    promised = set(title.stems if title else ()) & set().union(*bags)
    said = set().union(*(bags[pick] for pick in picks))
    return {
        "facts": labels.facts_stated(picks),
        "worthwhile": labels.worthwhile(picks),
        "coverage": len(promised & said) / len(promised) if promised else 1,
        "repeats": labels.repeats(picks),
        "overlap": 1 - len(said) / (sum(len(bags[pick]) for pick in picks) or 1),
        "lacks context": labels.lacks_context(picks),
        "junk": not labels.junk.isdisjoint(picks),
    }


def all_episodes() -> list[Episode]:
    """An IndoSum article is read by a model that was trained without it, as a new article would be."""
    articles = rows("summaries_train")
    models = fold_models(articles)
    episodes = []
    for number, row in enumerate(articles):
        document = preprocess(row["sentences"], row["title"])
        episodes.append(Episode(document, models[number % FOLDS], by_rouge(document, row["summary"])))
    return episodes + [
        Episode(labels.document, load_model(), partial(by_labels, labels)) for labels in labelled_articles()
    ]


def fit(episodes: Sequence[Episode]) -> Vector:
    weights, random = PRIOR, Random(0)
    choices: list[Choice] = []
    for _ in range(_ITERATIONS):
        choices += (choice for episode in episodes for choice in episode.choices(weights, random))
        first, later = ([one for one in choices if one.is_first == wanted] for wanted in (True, False))
        weights = np.array([_best_weights(first, PRIOR[0]), _best_weights(later, PRIOR[1])])
    return weights.round(2)


def _best_weights(choices: Sequence[Choice], prior: Vector) -> Vector:
    """Maximize the expected worth, where each round picks by the softmax of its scores."""
    unweighted = np.full((len(choices), CANDIDATES), -np.inf)
    measures, worth = np.zeros((*unweighted.shape, len(prior))), np.zeros(unweighted.shape)
    for row, choice in enumerate(choices):
        count = len(choice.outcomes)
        unweighted[row, :count], measures[row, :count] = choice.unweighted, choice.measures
        worth[row, :count] = [sum(WORTH[name] * one[name] for name in one) for one in choice.outcomes]
    stiffness = _PENALTY / np.maximum(abs(prior), 1) ** 2

    def loss_and_gradient(weights: Vector) -> tuple[float, Vector]:
        chances = softmax((unweighted + measures @ weights) / _TEMPERATURE, axis=1)
        expected = (chances * worth).sum(1, keepdims=True)
        slope = np.tensordot(chances * (worth - expected), measures) / (_TEMPERATURE * len(choices))
        moved = weights - prior
        return stiffness @ moved**2 - expected.mean(), 2 * stiffness * moved - slope

    return minimize(loss_and_gradient, prior, jac=True).x


def _show(title: str, outcomes: Iterable[dict[str, float]]) -> None:
    scores = defaultdict(list)
    for outcome in outcomes:
        for name, value in outcome.items():
            scores[name].append(value)
    print(f"{title}:", ", ".join(f"{name} {fmean(values):.3f}" for name, values in scores.items()))


def main() -> None:
    episodes = all_episodes()
    _show("The prior", (episode.outcome(PRIOR) for episode in episodes))
    fits = [fit([one for n, one in enumerate(episodes) if n % FOLDS != fold]) for fold in range(FOLDS)]
    _show("Cross-validated", (episode.outcome(fits[n % FOLDS]) for n, episode in enumerate(episodes)))
    for name, weights in zip(("FIRST_ROUND", "LATER_ROUNDS"), fit(episodes).tolist(), strict=True):
        print(name, "=", Weights._make(weights))


if __name__ == "__main__":
    main()
