"""How long a summary may grow."""

from collections.abc import Sequence

from ringkas.summaries.options import SummaryOptions
from ringkas.text.document import Sentence

# From this share of the words asked for, a summary is not padded with poorer sentences that happen to fit.
NEAR_ENOUGH = 0.7


class Budget:
    """Room for `options.words` words if that is set, else for `options.sentences` sentences."""

    def __init__(self, sentences: Sequence[Sentence], options: SummaryOptions) -> None:
        self._sentences = sentences
        self._in_words = options.words is not None
        self._total = options.words or options.sentences
        self._used = 0

    def fits(self, indices: Sequence[int]) -> bool:
        """Words fit if they bring the length nearer to the one asked for. One sentence always fits."""
        if not self._used and len(indices) == 1:
            return True
        cost = self._cost(indices)
        return self._used + cost / 2 < self._total if self._in_words else self._used + cost <= self._total

    def spend(self, indices: Sequence[int]) -> None:
        self._used += self._cost(indices)

    def admit(self, index: int) -> tuple[int] | None:
        """For the MMR loop: take each winner until one does not fit."""
        if not self.fits((index,)):
            return None
        self.spend((index,))
        return (index,)

    @property
    def full(self) -> bool:
        """Whether the summary is near enough to its length not to look for a sentence that would fit."""
        return self._used >= self._total * (NEAR_ENOUGH if self._in_words else 1)

    def _cost(self, indices: Sequence[int]) -> int:
        return (
            sum(len(self._sentences[index].tokens) for index in indices) if self._in_words else len(indices)
        )
