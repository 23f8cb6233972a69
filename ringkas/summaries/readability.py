"""The rules that keep a `learned` summary readable. They run only on the winners of MMR rounds."""

from collections.abc import Iterable, Sequence

from ringkas.summaries.context import needs
from ringkas.summaries.faults import fault
from ringkas.summaries.length import Budget
from ringkas.summaries.similarity import Similarity
from ringkas.text.document import Sentence

# A sentence repeats another when this share of its stems is in it.
REPEAT = 0.75
# More than this is a passage, not a sentence with its context.
_LARGEST_GROUP = 8


class Editor:
    """Admits a sentence with those it needs, or refuses it. `notes` says why, by index."""

    def __init__(self, sentences: Sequence[Sentence], stems: Similarity, budget: Budget) -> None:
        self._sentences = sentences
        self._stems = stems
        self._budget = budget
        self._picked: set[int] = set()
        self._strict = True
        self.notes: dict[int, str] = {}

    def insist_on_one_of(self, indices: Iterable[int]) -> None:
        """Set the rules of form aside if none of these could pass them: a list still gets a summary."""
        self._strict = not all(isinstance(self._group(index), str) for index in indices)

    def admit(self, index: int) -> Sequence[int] | None:
        """For the MMR loop: the sentences to pick, none to refuse, or None when the summary is complete."""
        if self._budget.full and not self._budget.fits((index,)):
            return None
        group = self._group(index)
        if isinstance(group, str):
            self.notes[index] = group
            return ()
        self.notes |= dict.fromkeys(group[1:], "needed by an earlier pick")
        self._picked.update(group)
        self._budget.spend(group)
        return group

    def _group(self, index: int) -> list[int] | str:
        """The sentence and all that it needs and the summary lacks, or else the reason to refuse it."""
        group = [index]
        for member in group:
            if not self._budget.fits(group) or len(group) > _LARGEST_GROUP:
                return "no room" if len(group) == 1 else "no room for its context"
            problem = "a repeat" if self._repeats(member) else self._strict and self._fault(member)
            if problem:
                return problem if member == index else f"needs {problem}"
            if self._strict:
                present = self._picked.union(group)
                group += sorted(needs(self._sentences, member, present) - present)
        return group

    def _fault(self, index: int) -> str | None:
        sentences = self._sentences
        unopened = sentences[index].starts_in_quote and not (index and sentences[index - 1].ends_in_quote)
        unclosed = sentences[index].ends_in_quote and not any(
            following.starts_in_quote for following in sentences[index + 1 : index + 2]
        )
        return "half a quotation" if unopened or unclosed else fault(sentences[index])

    def _repeats(self, index: int) -> bool:
        bags = self._stems.bags
        own = bags[index].keys()
        return any(len(own & bags[other].keys()) >= REPEAT * len(own) > 0 for other in self._picked)
