"""The rules that keep a `learned` summary readable. They run only on the winners of MMR rounds."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence

from ringkas.summaries.context import required_context
from ringkas.summaries.eligibility import rejection_reason
from ringkas.summaries.length import Budget
from ringkas.summaries.similarity import Similarity
from ringkas.text.document import Sentence
from ringkas.text.profiles import DEFAULT
from ringkas.text.words import vocabulary

# A sentence is a repeat when this share of its stems is in one pick. It takes the second share when they
# are spread over the summary, or when it is the pick whose stems are in the sentence.
REPEAT, RESTATEMENT = 0.7, 0.8
# A quotation mostly says the sentence before it again, in other words, so less overlap shows that.
QUOTED_REPEAT = 0.35
_ATTRIBUTION = re.compile(r'(?<=["”])[^"“”]*$')
# More than this is a passage, not a sentence with its context.
_MAX_GROUP = 12
# In a long summary, a candidate is compared only with the picks that share most stems with it.
_MAX_COMPARED = 5
# A reader looks for a referent in this many of the summary's preceding sentences.
_CONTEXT_SENTENCES = 5


class ReadabilityRules:
    """Admits a sentence with those it needs, or refuses it. `notes` says why, by index."""

    def __init__(self, sentences: Sequence[Sentence], stems: Similarity, budget: Budget) -> None:
        self._sentences = sentences
        self._stems = stems
        self._budget = budget
        self._picked: set[int] = set()
        self._in_order: list[int] = []
        self._said: set[str] = set()
        self._exempt: frozenset[int] = frozenset()
        self.notes: dict[int, str] = {}

    def ensure_one_passes(self, indices: Sequence[int]) -> None:
        """If the rules would refuse all of these, exempt them: a bare list still gets a summary."""
        if all(isinstance(self.group(index), str) for index in indices):
            self._exempt = frozenset(indices)

    def admit(self, index: int) -> Sequence[int] | None:
        """For the MMR loop: the sentences to pick, none to refuse, or None when the summary is complete."""
        if self._budget.full and not self._budget.fits((index,)):
            return None
        group = self.group(index)
        if isinstance(group, str) and not self._picked and not self.notes:  # A first refusal: will any pass?
            self.ensure_one_passes(range(len(self._sentences)))
            group = self.group(index)
        if isinstance(group, str):
            self.notes[index] = group
            return ()
        for member in group[1:]:
            self.notes[member] = "context for another pick"
        self.take(group)
        return group

    def take(self, picks: Sequence[int]) -> None:
        self._budget.spend(picks)
        for pick in picks:
            self._picked.add(pick)
            insort(self._in_order, pick)
            self._said |= self._terms(pick)

    def group(self, index: int) -> list[int] | str:
        """The sentence and all that it needs and the summary lacks, or else the reason to refuse it."""
        group = [index]
        for member in group:
            if not self._budget.fits(group) or len(group) > _MAX_GROUP:
                return "no room" if len(group) == 1 else "no room for its context"
            if self._repeats(member, group):
                return "a repeat" if member == index else "leans on a repeat"
            if index in self._exempt:
                break
            if problem := rejection_reason(self._sentences, member):
                return problem if member == index else f"leans on {problem}"
            if needed := required_context(self._sentences, member, self._just_before(member, group)):
                group += sorted(needed.difference(group) - self._picked)
        return group

    def _just_before(self, index: int, group: Sequence[int]) -> list[int]:
        """The sentences that a reader would have read last on coming to this one, in order."""
        place = bisect_left(self._in_order, index)
        picked = self._in_order[max(place - _CONTEXT_SENTENCES, 0) : place]
        return sorted(picked + [other for other in group if other < index]) if len(group) > 1 else picked

    def _repeats(self, index: int, group: Sequence[int]) -> bool:
        if not self._picked and len(group) == 1:
            return False
        terms = self._terms(index)
        others = self._in_order
        if len(others) > _MAX_COMPARED:
            most_shared = self._stems.shared(terms)[others].argsort(kind="stable")[-_MAX_COMPARED:]
            others = [others[place] for place in most_shared]
        alike = {*others, *group} - {index}
        new = terms - self._said
        if len(new) <= (1 - RESTATEMENT) * len(terms) and not _has_figure(new):
            return True
        return self._quotes_again(index) or any(_is_duplicate(terms, self._terms(other)) for other in alike)

    def _quotes_again(self, index: int) -> bool:
        """Whether it is a quotation that says in the speaker's words what the summary has said."""
        sentence = self._sentences[index]
        if sentence.text[0] not in '"“' or sentence.partial_quote:
            return False
        quoted = {
            word.stem for word in vocabulary(DEFAULT).read(_ATTRIBUTION.sub("", sentence.text)) if word.stem
        }
        said = len(quoted & self._said)
        return said >= (QUOTED_REPEAT if index - 1 in self._picked else REPEAT) * len(quoted)

    def _terms(self, index: int) -> set[str]:
        return self._stems.bags[index] or set(self._sentences[index].tokens)


def _is_duplicate(candidate: set[str], picked: set[str]) -> bool:
    """A new figure makes another fact, as a selling price does beside a buying price."""
    shared = len(candidate & picked)
    if shared >= REPEAT * len(candidate):
        return not (_has_figure(candidate - picked) and _has_figure(picked - candidate))
    return shared >= RESTATEMENT * len(picked) and not _has_figure(candidate - picked)


def _has_figure(terms: Iterable[str]) -> bool:
    return any(map(str.isdigit, "".join(terms)))
