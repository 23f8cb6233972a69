"""How common each word is in the news. `python -m training.word_frequencies` builds the list."""

from functools import cache

from ringkas.text.wordlists import FOLDER

PATH = FOLDER / "frequencies.tsv"


@cache
def word_costs() -> dict[str, int]:
    """The negative log probability of each word as written: 4 for `yang`, 15 for the rarest."""
    fields = PATH.read_text(encoding="utf-8").split()
    return dict(zip(fields[::2], map(int, fields[1::2]), strict=True))


def is_usually_capitalised(word: str) -> bool:
    """Whether a capitalised word is likely part of a name: the news seldom has it in lower case."""
    costs = word_costs()
    return word[:1].isupper() and costs.get(word, 15) <= costs.get(word.lower(), 15)


def is_common_word(word: str) -> bool:
    """Whether the news has it mostly in lower case, so that a capital suggests the start of a sentence."""
    costs = word_costs()
    return costs.get(word.lower(), 15) < min(costs.get(word, 15), 12)
