"""The rows of the tagger's table, and what is known about each before training."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

import numpy as np

from ringkas.entities.model import Matrix
from ringkas.entities.regions import abroad, regions
from ringkas.entities.words import shape
from ringkas.text.stemming import is_root
from ringkas.text.stopwords import STOPWORDS
from training.entities.word_vectors import WordVectors

_ENDINGS = 1500
_CAPITALISED_SHARES = (0.02, 0.1, 0.3, 0.6, 0.9, 0.98)


def word_lists() -> dict[str, list[str]]:
    written = tomllib.loads(Path(__file__).with_name("word_lists.toml").read_text(encoding="utf-8"))
    lists = {name: [entry.strip() for entry in text.split(",")] for name, text in written.items()}
    lists["place"] += [*abroad(), *(name for code, name in regions() if code.count(".") < 2)]
    lists["place"] += [name.removeprefix("Kabupaten ").removeprefix("Kota ") for name in lists["place"]]
    lists["district"] = [name for code, name in regions() if code.count(".") == 2]
    return lists


def build_table(vectors: WordVectors) -> tuple[list[str], list[str], Matrix]:
    """The features, the words, and a vector of prior knowledge for each of both."""
    lists = word_lists()
    listed = {word for entries in lists.values() for entry in entries for word in entry.split()}
    words = [
        *vectors.words,
        *sorted(word for word in listed.difference(vectors.words) if word.istitle() and word.isalnum()),
    ]
    features = ["none", *_features(words)]
    columns = [np.pad(4 * vectors.vectors, ((0, len(words) - len(vectors.words)), (0, 0)))]
    shares = np.pad(vectors.capitalised, (0, len(words) - len(vectors.words)), constant_values=1)
    columns.append(shares[:, None] > np.array(_CAPITALISED_SHARES))
    marked = [*(group for entries in lists.values() for group in _by_position(entries))]
    columns.append(np.array([[word in group for group in marked] for word in words]) * 2)
    columns.append(np.array([[is_root(word), word.lower() in STOPWORDS] for word in words]))
    shapes = np.array(list(map(shape, words)))
    columns.append(shapes[:, None] == np.unique(shapes))
    return features, words, np.pad(np.hstack(columns).astype(np.float32), ((len(features), 0), (0, 0)))


def _by_position(entries: Iterable[str]) -> tuple[set[str], set[str], set[str]]:
    """The words that are a whole entry, that begin a longer one, and that continue one."""
    split = [entry.split() for entry in entries]
    return (
        {words[0] for words in split if len(words) == 1},
        {words[0] for words in split if len(words) > 1},
        {word for words in split for word in words[1:]},
    )


def _features(words: list[str]) -> Iterator[str]:
    shapes = {
        *map(shape, [*words, "1", "12", "123", "1234", "12345", "1.0", "5g", "A-1", "Ab-1", "aB-1", "A1"])
    }
    yield from (f"{source} {name}" for source, name in product(("recased", "new"), sorted(shapes)))
    yield from (f"marks {mark}" for mark in ("", *'\n"(),.:-/|'))
    afters = ("", *'"),.:-/(', ',"', '."', "),", ").", ".,", '",', '".')
    yield from (f"around {before}|{after}" for before, after in product(("", *'"(-/,@'), afters))
    endings = Counter(word.lower()[-length:] for word in words if not word.islower() for length in (2, 3))
    yield from (f"ending {ending}" for ending, _ in endings.most_common(_ENDINGS))
