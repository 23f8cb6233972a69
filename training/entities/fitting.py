"""Fits large teachers to the labels, and then the shipped tagger to the labels and to the teachers."""

from collections.abc import Sequence
from random import Random

import numpy as np

from ringkas.entities.entity import KINDS
from ringkas.entities.model import Matrix, TaggerModel
from ringkas.entities.words import Reader
from ringkas.text.document import preprocess
from training.entities.augmentation import harvest_people, swap_names
from training.entities.examples import sample_text, to_examples
from training.entities.knowledge import build_table, word_lists
from training.entities.network import Examples, Network, concatenate
from training.entities.samples import Sample, mark_countries, model_labelled, public, split_definitions
from training.entities.self_training import Article, label
from training.entities.word_vectors import learn_vectors

# The share of each set's conventions in the result: the model-labelled sentences, idner-news and NERGrit.
# The public sets often leave a place unmarked where it qualifies a noun, as in `Presiden Iran`.
CONVENTIONS = [0.6, 0.4, 0.0]
_STUDENT_CONVENTIONS = [0.5, 0.5, 0.0]
_UNKNOWN = 0.12  # The share of capitalised words that an epoch treats as never seen.
_ENCYCLOPEDIA = 0.4  # The share of NERGrit in an epoch.


def train(
    rows: Sequence[dict[str, str]],
    damaged: Sequence[dict[str, str]],
    teachers: int = 3,
    epochs: tuple[int, int] = (14, 6),
) -> TaggerModel:
    """The tagger, from unlabelled news. `epochs` are a teacher's and the student's.

    The `damaged` articles have lost words, and serve only to show how each word is used.
    """
    articles = _read(rows)
    vectors = learn_vectors(sentences for _, sentences in [*articles, *_read(damaged)])
    idner = list(map(mark_countries, public("entities_news_train")))
    labelled = [model_labelled("train"), idner, public("entities_nergrit")]
    people = harvest_people(sentence for _, sentences in articles for sentence in sentences)
    trainer = Trainer(*build_table(vectors), labelled, people)
    models = [trainer.teacher(seed, epochs[0]) for seed in range(teachers)]
    return trainer.student(label(articles, models, np.random.default_rng(0)), epochs[1])


def _read(rows: Sequence[dict[str, str]]) -> list[Article]:
    documents = (preprocess(row["text"], row["title"]) for row in rows)
    return [
        (document.title.text if document.title else "", [sentence.text for sentence in document.sentences])
        for document in documents
    ]


class Trainer:
    def __init__(
        self,
        features: Sequence[str],
        words: Sequence[str],
        knowledge: Matrix,
        labelled: Sequence[Sequence[Sample]],
        people: Sequence[str],
    ) -> None:
        """`labelled` holds the sets in the order of `CONVENTIONS`. `people` are more names to swap in."""
        self.reader, self._knowledge = Reader(features, words), knowledge
        self._sets = [
            [split_definitions(Sample(sample_text(one, self.reader), one.names)) for one in samples]
            for samples in labelled
        ]
        lists = word_lists()
        self._names = {kind: list(lists[kind]) for kind in KINDS}
        self._names["person"] += people
        for sample in (*self._sets[0], *self._sets[1]):
            for start, end, kind in sample.names:
                self._names[kind] += [sample.text[start:end]] * sample.text[start].isupper()
        self._everyday = [word for word in words if word.islower() and word.title() in self.reader.known]
        self._random = Random(0)

    def teacher(self, seed: int, epochs: int) -> TaggerModel:
        network = Network(self._knowledge, size=48, hidden=160, seed=seed)
        for epoch in range(epochs):
            network.train_epoch(
                concatenate(self._labelled_sets()), 0.003 * (1 - epoch / epochs), 0.02, dropout=0.3
            )
        return network.model(self.reader, CONVENTIONS)

    def student(self, taught: Examples, epochs: int) -> TaggerModel:
        """The small tagger. What the teachers taught counts as the first set."""
        network = Network(self._knowledge, size=32, hidden=96, seed=0)
        for epoch in range(epochs):
            own, idner, _ = self._labelled_sets()
            half = Examples(*(column[epoch % 2 :: 2] for column in taught))
            examples = concatenate([half, own, idner, idner])
            network.train_epoch(examples, 0.003 * (1 - epoch / epochs), 0.05, dropout=0.1)
        return network.model(self.reader, _STUDENT_CONVENTIONS)

    def _labelled_sets(self) -> list[Examples]:
        random = self._random
        reader = Reader(list(self.reader.features), list(self.reader.known))
        for word in self.reader.known:
            if word[0].isupper() and random.random() < _UNKNOWN:
                del reader.known[word]
        *news, encyclopedia = self._sets
        sets = [
            [*samples, *(swap_names(one, self._names, self._everyday, random) for one in samples)]
            for samples in news
        ]
        sets.append(random.sample(encyclopedia, int(_ENCYCLOPEDIA * len(encyclopedia))))
        return [to_examples(samples, reader, source) for source, samples in enumerate(sets)]
