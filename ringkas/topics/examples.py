"""Labelled articles, as training and evaluation take them."""

import sys
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ringkas.errors import InputError
from ringkas.text.document import Profile, preprocess
from ringkas.topics.features import Words, words_of
from ringkas.topics.options import OTHER

MIN_EXAMPLES = 3
MAX_TOPICS = 200
MAX_LABEL_CHARACTERS = 60

_UNSTEMMED = Profile(stemmer="none")


@dataclass(frozen=True, slots=True)
class Example:
    label: str
    words: Words
    group: str | None = None
    """Articles of one group, such as a portal or a crawl, are held out together."""


def fold_label(label: str) -> str:
    """One spelling for `Bencana  Alam ` and `bencana alam`."""
    return " ".join(unicodedata.normalize("NFKC", label).lower().split())


def make_example(
    label: str, text: str | Sequence[str], title: str | None = None, group: str | None = None
) -> Example:
    """Preprocess a labelled article. Raises InputError if it cannot serve as an example."""
    name = fold_label(label)
    if not name:
        raise InputError("it has no label")
    if len(name) > MAX_LABEL_CHARACTERS:
        raise InputError(f"its label is longer than {MAX_LABEL_CHARACTERS} characters")
    heading, body, indonesian = words_of(preprocess(text, title, _UNSTEMMED))
    if not heading and not body:
        raise InputError("it has no words")
    # Interned, so that a large file holds each distinct word in memory once.
    words = Words(list(map(sys.intern, heading)), list(map(sys.intern, body)), indonesian)
    return Example(name, words, group)


def usable_examples(examples: Sequence[Example]) -> tuple[list[Example], dict[str, int]]:
    """The examples to train on, and the sizes of the topics left out as too small to learn and to test."""
    sizes = Counter(example.label for example in examples)
    small = {label: size for label, size in sorted(sizes.items()) if size < MIN_EXAMPLES}
    topics = sizes.keys() - small.keys() - {OTHER}
    if len(topics) < 2:
        found = ", ".join(f"{label} ({size})" for label, size in sizes.most_common(10)) or "none"
        aside = f" besides {OTHER}, which means that no topic fits" if OTHER in sizes else ""
        raise InputError(
            f"Training needs two topics with at least {MIN_EXAMPLES} articles each{aside}. Found: {found}."
        )
    if len(topics) > MAX_TOPICS:
        raise InputError(f"There are {len(topics)} topics, and the limit is {MAX_TOPICS}. Merge some labels.")
    return [example for example in examples if example.label not in small], small
