"""How long a summary may grow, and why one is not the length that was asked for."""

from collections.abc import Sequence

from ringkas.messages import Message
from ringkas.summaries.options import SummaryOptions
from ringkas.text.document import Sentence

# From this share of the words asked for, a summary is not padded with poorer sentences that happen to fit.
NEAR_ENOUGH = 0.7
# A longer "sentence" is a text that lost its full stops. Only its start is given.
MAX_SENTENCE_CHARACTERS = 1500
_WORDS_KEPT = 60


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


def shortened(text: str, options: SummaryOptions) -> str:
    """The sentence as a summary shows it: whole, unless it runs on without a full stop."""
    if len(text) <= MAX_SENTENCE_CHARACTERS:
        return text
    return " ".join(text[:MAX_SENTENCE_CHARACTERS].split()[: options.words or _WORDS_KEPT]) + " …"


def length_note(picked: Sequence[Sentence], available: int, options: SummaryOptions) -> str | None:
    """Why these picks, of `available` sentences, are not the length asked for. None if they are."""
    if any(len(sentence.text) > MAX_SENTENCE_CHARACTERS for sentence in picked):
        return Message("The text runs on without a full stop, so the summary gives only the start of it.")
    words = sum(len(sentence.tokens) for sentence in picked)
    if options.words and words > options.words / NEAR_ENOUGH:
        return Message("The summary is longer than asked, because sentences are kept whole.")
    if words >= NEAR_ENOUGH * options.words if options.words else len(picked) == options.sentences:
        return None
    if len(picked) == available:
        return Message("The summary is shorter than asked, because the text has no more sentences.")
    if options.method != "learned":
        return Message("The summary is shorter than asked, because the next sentence is too long to fit.")
    return Message(
        "The summary is shorter than asked: the other sentences repeat it, are headings, list items or"
        " notices, or do not fit together with their context."
    )
