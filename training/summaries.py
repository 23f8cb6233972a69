"""Rebuild the `learned` summary model: `python -m training.summaries`."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from statistics import fmean
from typing import Any

import numpy as np

from ringkas.evaluation.intervals import estimate
from ringkas.evaluation.rouge import rouge, rouge_words
from ringkas.summaries.features import sentence_features
from ringkas.summaries.mmr import Vector
from ringkas.summaries.model import SHIPPED, Model
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.similarity import Similarity
from ringkas.summaries.summarizer import summarize_document
from ringkas.text.document import preprocess
from training.corpora import rows
from training.summary_network import Examples, fit

Row = dict[str, Any]

# References almost never draw on later sentences.
SENTENCES = 28
# Averaging a few networks evens out the luck of their starting weights.
NETWORKS = 3
FOLDS = 4


def prepare(articles: Sequence[Row]) -> Examples:
    """The articles' features and targets, padded to one length."""
    columns = zip(*map(_example, articles), strict=True)
    return Examples(*(np.stack([_pad(values) for values in column]) for column in columns))


def train(examples: Examples, networks: int = NETWORKS) -> Model:
    seen = examples.features[examples.lengths > 0]
    low, high = np.quantile(seen, (0.002, 0.998), axis=0).astype(np.float32)
    mean, deviation = seen.mean(0), seen.std(0) + np.float32(1e-6)
    titled, untitled = ((features.clip(low, high) - mean) / deviation for features in examples[:2])
    standardized = examples._replace(features=titled, untitled_features=untitled)
    fits = [fit(standardized, seed) for seed in range(networks)]
    weights = {name: np.stack([np.atleast_2d(one[name]) for one in fits]) for name in fits[0]}
    # Standardizing is linear, so the first layer can absorb it.
    weights["alone"] /= deviation[:, None]
    weights["alone_bias"] -= mean[None] @ weights["alone"]
    return Model(weights | {"low": low, "high": high})


def _example(article: Row) -> Examples:
    document = preprocess(article["sentences"], article["title"])
    indices = [index for index, sentence in enumerate(document.sentences) if sentence.tokens]
    sentences = [document.sentences[index] for index in indices]
    stems = Similarity(sentence.stems for sentence in sentences)
    extracted = [index in article["extractive"][0] for index in indices[:SENTENCES]]
    words = [Counter(rouge_words(sentence.text)) for sentence in sentences[:SENTENCES]]
    kept = _shares_kept(words, extracted, Counter(rouge_words(article["summary"])))
    return Examples(
        sentence_features(sentences, document.title, stems),
        sentence_features(sentences, None, stems),
        np.array([len(sentence.tokens) for sentence in sentences]),
        np.column_stack((kept, extracted)),
    )


def _shares_kept(
    sentences: list[Counter[str]], extracted: list[bool], reference: Counter[str]
) -> list[float]:
    """The share of each sentence's words that match the reference beyond what two likely companions do.

    Plain overlap would reward a sentence for repeating the names and common words of the lead.
    """
    likely = [index for index, picked in enumerate(extracted) if picked or index < 3]
    missing = {pair: reference - sentences[pair[0]] - sentences[pair[1]] for pair in combinations(likely, 2)}
    shares = []
    for index, words in enumerate(sentences):
        wanted = [rest for pair, rest in missing.items() if index not in pair] or [reference]
        shares.append(fmean((words & rest).total() for rest in wanted) / (words.total() or 1))
    return shares


def _pad(values: Vector) -> Vector:
    padded = np.zeros((SENTENCES, *values.shape[1:]), np.float32)
    padded[: len(values)] = values[:SENTENCES]
    return padded


def fold_models(articles: Sequence[Row]) -> list[Model]:
    """Article number `n` is left out of model number `n % FOLDS`."""
    examples = prepare(articles)
    fold_of = np.arange(len(articles)) % FOLDS
    return [train(Examples(*(column[fold_of != fold] for column in examples))) for fold in range(FOLDS)]


def cross_validate(articles: Sequence[Row]) -> None:
    """Print the ROUGE-1 points over lead-3 of articles left out of training, with all rules on."""
    models = fold_models(articles)
    for words, titled in product((None, 60), (True, False)):
        gains = []
        for number, article in enumerate(articles):
            document = preprocess(article["sentences"], article["title"] if titled else None)
            ours = summarize_document(document, SummaryOptions(words=words), models[number % FOLDS])
            lead = summarize_document(document, SummaryOptions("lead"))
            scores = [rouge(summary.text, [article["summary"]]).rouge_1.f for summary in (ours, lead)]
            gains.append(scores[0] - scores[1])
        print(f"words={words}, title={titled}: {estimate(gains).show(sign='+')}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--validate", action="store_true", help="cross-validate, and write nothing")
    articles = rows("summaries_train")
    if parser.parse_args().validate:
        cross_validate(articles)
    else:
        train(prepare(articles)).save(SHIPPED)
        print("Wrote", SHIPPED)


if __name__ == "__main__":
    main()
