"""Each method as a relevance, a similarity and a rule of admission for the MMR loop."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ringkas.errors import InputError
from ringkas.messages import Message
from ringkas.summaries.centrality import RANKERS
from ringkas.summaries.learned import Relevance
from ringkas.summaries.length import Budget
from ringkas.summaries.mmr import Round, select
from ringkas.summaries.model import Model, load_model
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.readability import ReadabilityRules
from ringkas.summaries.similarity import Similarity, WeightedSimilarity
from ringkas.text.document import PROFILES, Document, Sentence, preprocess


class Selection(NamedTuple):
    """Rounds and notes count only the sentences that have words; `indices` places them in the article."""

    indices: list[int]
    rounds: Iterator[Round]
    notes: Mapping[int, str]  # Why a winner was refused or a loser picked. Fills as the rounds are drawn.


def choose(document: Document, options: SummaryOptions, model: Model | None = None) -> Selection:
    """Start the rounds that make a summary. `model` stands in for the shipped one in cross-validation."""
    indices = [index for index, sentence in enumerate(document.sentences) if sentence.tokens]
    if not indices:
        raise InputError(
            Message("There is nothing to summarize: the text is empty, or has only boilerplate.")
        )
    sentences = [document.sentences[index] for index in indices]
    if options.method == "learned":
        rounds, notes = _learned(sentences, document.title, options, model or load_model())
    else:
        rounds, notes = _published(sentences, document.title, options), {}
    if options.words is None and options.sentences < len(sentences):
        rounds = islice(rounds, options.sentences)  # Saves computing one more round.
    return Selection(indices, rounds, notes)


def _published(
    sentences: Sequence[Sentence], title: Sentence | None, options: SummaryOptions
) -> Iterator[Round]:
    admit = Budget(sentences, options).admit
    bags = [sentence.stems for sentence in sentences]
    if options.method == "lead":
        return select(1 / np.arange(1.0, len(bags) + 1), Similarity(bags).to_sentence, 1, admit)
    if options.method in RANKERS:
        return select(RANKERS[options.method](bags), Similarity(bags).to_sentence, 1, admit)
    stems = WeightedSimilarity(bags) if options.method == "tf-idf-df" else Similarity(bags, options.method)
    relevance = stems.to_query(_query(options, sentences) or (title or sentences[0]).stems)
    return select(relevance, stems.to_sentence, options.lambda_, admit)


def _learned(
    sentences: Sequence[Sentence], title: Sentence | None, options: SummaryOptions, model: Model
) -> tuple[Iterator[Round], Mapping[int, str]]:
    stems = Similarity([sentence.stems for sentence in sentences])
    rules = ReadabilityRules(sentences, stems, Budget(sentences, options))
    relevance = Relevance(sentences, title, stems, model, per_word=options.words is not None)
    if (query := _query(options, sentences)) and (matches := stems.to_query(query)).any():
        rules.ensure_one_passes(matches.nonzero()[0].tolist())
        rounds = select(relevance.for_query(matches), stems.to_sentence, options.lambda_, rules.admit)
    else:
        rounds = select(relevance.given([]), stems.to_sentence, options.lambda_, rules.admit, relevance.given)
    return rounds, rules.notes


def _query(options: SummaryOptions, sentences: Sequence[Sentence]) -> list[str]:
    """The query's stems. It is typed in any case, so the article says which of its words are names."""
    if not options.query:
        return []
    words = preprocess("", options.query.lower(), PROFILES[options.profile]).title
    if words is None:
        return []
    known = {stem for sentence in sentences for stem in sentence.stems}.difference(words.stems)
    return [*words.stems, *(token for token in words.tokens if token in known)]
