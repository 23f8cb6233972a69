"""Each method as a relevance, a similarity and a rule of admission for the MMR loop."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ringkas.errors import InputError
from ringkas.summaries import learned
from ringkas.summaries.length import Budget
from ringkas.summaries.mmr import Round, select
from ringkas.summaries.model import Model, load_model
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.readability import Editor
from ringkas.summaries.similarity import Similarity, WeightedSimilarity
from ringkas.text.document import PROFILES, Document, Sentence, preprocess


class Selection(NamedTuple):
    """Rounds and notes number only the sentences that have words; `indices` are their places in the article."""

    indices: list[int]
    rounds: Iterator[Round]
    notes: Mapping[int, str]  # Why a winner was refused or a loser picked. Fills as the rounds are drawn.


def choose(document: Document, options: SummaryOptions, model: Model | None = None) -> Selection:
    """Start the rounds that make a summary. `model` stands in for the shipped one in cross-validation."""
    indices = [index for index, sentence in enumerate(document.sentences) if sentence.tokens]
    if not indices:
        raise InputError(
            "There is nothing to summarize: the text has no words, or only a portal's boilerplate."
        )
    sentences = [document.sentences[index] for index in indices]
    budget = Budget(sentences, options)
    bags = [sentence.stems for sentence in sentences]
    query = _query_stems(options, sentences)

    if options.method == "learned":
        stems = Similarity(bags)
        editor = Editor(sentences, stems, budget)
        per_word = options.words is not None
        relevance = learned.relevance(model or load_model(), sentences, document.title, stems, per_word)
        if query and (matches := stems.to_query(query)).any():
            relevance = learned.steer(relevance, matches)
            editor.insist_on_one_of(matches.nonzero()[0].tolist())
        else:
            editor.insist_on_one_of(range(len(sentences)))
        return Selection(
            indices, select(relevance, stems.to_sentence, options.lambda_, editor.admit), editor.notes
        )

    if options.method == "lead":
        by_place = 1 / np.arange(1.0, len(sentences) + 1)
        return Selection(indices, select(by_place, Similarity(bags).to_sentence, 1, budget.admit), {})

    similarity = (
        WeightedSimilarity(bags) if options.method == "tf-idf-df" else Similarity(bags, options.method)
    )
    relevance = similarity.to_query((document.title or sentences[0]).stems if query is None else query)
    return Selection(indices, select(relevance, similarity.to_sentence, options.lambda_, budget.admit), {})


def _query_stems(options: SummaryOptions, sentences: Sequence[Sentence]) -> list[str] | None:
    """A query is typed in any case, so the article says which of its words are names and stay whole."""
    if not options.query or options.query.isspace():
        return None
    known = {stem for sentence in sentences for stem in sentence.stems}
    words = preprocess("", options.query.lower(), PROFILES[options.profile]).title
    if words is None:
        return None
    return [*words.stems, *(token for token in words.tokens if token in known and token not in words.stems)]
