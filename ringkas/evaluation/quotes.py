"""Scores the quotation finder against marked quotations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ringkas.entities.keys import fold_words
from ringkas.entities.titles import without_titles
from ringkas.quotes.quote import Quote

Verdict = Literal["right", "partial", "wrong", "unsure"]

_OVERLAP = 0.8


class MarkedQuote(NamedTuple):
    text: str
    speaker: str | None = None


@dataclass(frozen=True, slots=True)
class QuoteScores:
    """`found` is a share of `quotes`. The last four are shares of `with_speaker`, as are those not found."""

    quotes: int
    found: float
    with_speaker: int
    right: float  # The full name.
    partial: float  # The right person, by a shorter or longer name.
    wrong: float
    unsure: float


def score_quotes(articles: Iterable[tuple[Sequence[MarkedQuote], Sequence[Quote]]]) -> QuoteScores:
    """Scores from each article's marked and found quotations. Unmarked ones count for nothing."""
    counts = Counter[str]()
    for marked, found in articles:
        words = [fold_words(quote.text) for quote in found]
        for text, speaker in marked:
            match = _find_match(fold_words(text), words)
            counts.update(quotes=1, found=match is not None, with_speaker=bool(speaker))
            if speaker and match is not None:
                counts[judge_speaker(found[match].speaker, speaker)] += 1
    named = counts["with_speaker"] or 1
    right, partial, wrong, unsure = (counts[name] / named for name in ("right", "partial", "wrong", "unsure"))
    found_share = counts["found"] / (counts["quotes"] or 1)
    return QuoteScores(counts["quotes"], found_share, counts["with_speaker"], right, partial, wrong, unsure)


def judge_speaker(given: str | None, marked: str) -> Verdict:
    """Compare names without their ranks, titles, case and punctuation."""
    if given is None:
        return "unsure"
    ours, theirs = (fold_words(without_titles(name)) for name in (given, marked))
    if ours == theirs:
        return "right"
    return "partial" if {*ours} <= {*theirs} or {*theirs} <= {*ours} else "wrong"


def _find_match(marked: list[str], found: Sequence[list[str]]) -> int | None:
    """The quotation that shares most words with the marked one, if that is four fifths of each."""
    wanted = Counter(marked)
    shares = [(wanted & Counter(words)).total() / max(len(marked), len(words), 1) for words in found]
    return shares.index(max(shares)) if shares and max(shares) >= _OVERLAP else None
