"""Fits large teachers to the labels, and then the shipped tagger to the labels and to the teachers."""

from collections.abc import Sequence
from random import Random

from ringkas.entities.entity import KINDS
from ringkas.entities.model import Matrix, Model
from ringkas.entities.words import Reader
from training.entities.augmentation import swap_names
from training.entities.examples import sample_text, to_examples
from training.entities.knowledge import word_lists
from training.entities.network import Examples, Network, concatenate
from training.entities.samples import Sample, split_definitions

# The share of each set's conventions in the result: the model-labelled sentences, idner-news and NERGrit.
# The public sets often leave a place unmarked where it qualifies a noun, as in `Presiden Iran`.
CONVENTIONS = [0.6, 0.4, 0.0]
_STUDENT_CONVENTIONS = [0.5, 0.5, 0.0]
_UNKNOWN = 0.12  # The share of capitalised words that an epoch treats as never seen.
_ENCYCLOPEDIA = 0.4  # The share of NERGrit in an epoch.


class Trainer:
    def __init__(
        self,
        rows: dict[str, int],
        knowledge: Matrix,
        labelled: Sequence[Sequence[Sample]],
        people: Sequence[str],
    ) -> None:
        """`labelled` holds the sets in the order of `CONVENTIONS`. `people` are more names to swap in."""
        self.reader, self._knowledge = Reader(rows), knowledge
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
        self._everyday = [word for word in rows if word.isalpha() and word.islower() and word.title() in rows]
        self._random = Random(0)

    def teacher(self, seed: int, epochs: int = 14) -> Model:
        network = Network(self._knowledge, size=48, hidden=160, seed=seed)
        for epoch in range(epochs):
            network.train_epoch(
                concatenate(self._labelled_sets()), 0.003 * (1 - epoch / epochs), 0.02, dropout=0.3
            )
        return network.model(self.reader, CONVENTIONS)

    def student(self, taught: Examples, epochs: int = 6) -> Model:
        """The small tagger. What the teachers taught counts as the first set."""
        network = Network(self._knowledge, size=32, hidden=96, seed=0)
        for epoch in range(epochs):
            own, public, _ = self._labelled_sets()
            half = Examples(*(column[epoch % 2 :: 2] for column in taught))
            examples = concatenate([half, own, public, public])
            network.train_epoch(examples, 0.003 * (1 - epoch / epochs), 0.05, dropout=0.1)
        return network.model(self.reader, _STUDENT_CONVENTIONS)

    def _labelled_sets(self) -> list[Examples]:
        random = self._random
        reader = Reader(
            {
                name: row
                for name, row in self.reader.rows.items()
                if not name[0].isupper() or random.random() > _UNKNOWN
            }
        )
        *news, encyclopedia = self._sets
        sets = [
            [*samples, *(swap_names(one, self._names, self._everyday, random) for one in samples)]
            for samples in news
        ]
        sets.append(random.sample(encyclopedia, int(_ENCYCLOPEDIA * len(encyclopedia))))
        return [to_examples(samples, reader, source) for source, samples in enumerate(sets)]
