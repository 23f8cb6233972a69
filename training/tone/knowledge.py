"""What is known of words apart from the labels: word lists, and vectors learned from unlabelled news."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ringkas.text.document import Document, preprocess
from ringkas.text.stemming import stem
from ringkas.tone.model import Floats
from training.corpora import rows
from training.news_labels import may_train_on, text_of

FILES = ("articles_unlabelled", "topics_train", "topics_train_damaged", "feed_items")
SIZE = 200
_WINDOW = 5
_CONTEXT_WORDS = 15_000
_MIN_ARTICLES = 5
_FULL_IDF = 6  # Commoner words get shorter vectors.
_STEM_MATCH = 0.6


class WordVectors(NamedTuple):
    rows: dict[str, int]
    vectors: Floats  # with a last row of zeros

    def of(self, words: Sequence[str]) -> Floats:
        return self.vectors[[self.rows.get(word, -1) for word in words]]


@cache
def word_lists() -> dict[str, frozenset[str]]:
    groups = tomllib.loads(Path(__file__).with_name("word_lists.toml").read_text(encoding="utf-8"))
    return {
        f"{group}.{name}": frozenset(entry.replace("_", " ") for entry in entries.split())
        for group, lists in groups.items()
        for name, entries in lists.items()
    }


@cache
def memberships(term: str) -> list[float]:
    """How surely a word or pair is in each list. Roles go by the word as written: its voice matters."""
    root = term if " " in term else stem(term)
    return [
        1 if term in entries else _STEM_MATCH * (root in entries and not name.startswith("roles"))
        for name, entries in word_lists().items()
    ]


def unlabelled_documents() -> Iterable[Document]:
    articles = {
        row["title"]: row for name in FILES for row in rows(name) if row["title"] and may_train_on(row)
    }
    yield from (preprocess(text_of(row), title) for title, row in articles.items())
    yield from (preprocess("", row["title"]) for row in rows("tone_headlines_train"))


def learn_vectors(documents: Iterable[Document]) -> WordVectors:
    """Factorize the positive pointwise mutual information of words and their neighbours."""
    texts = [
        [token for one in (document.title, *document.sentences) if one for token in (*one.tokens, "", "", "")]
        for document in documents
    ]
    spread = Counter(token for text in texts for token in dict.fromkeys(text))
    words = [
        word
        for word, size in spread.most_common()
        if size >= _MIN_ARTICLES and word.replace("-", "").isalpha()
    ]
    rows = {word: row for row, word in enumerate(words)}
    stream = np.array([rows.get(token, -1) for text in texts for token in text], np.int32)
    left, values, _ = randomized_svd(
        normalize(_ppmi(_pairs(stream, len(words)))), SIZE, n_iter=3, random_state=0
    )
    vectors = normalize(left * values**0.5)
    vectors -= vectors[:_CONTEXT_WORDS].mean(axis=0)
    idf = np.log([len(texts) / spread[word] for word in words])
    vectors *= np.minimum(idf / _FULL_IDF, 1)[:, None]
    return WordVectors(rows, np.vstack([vectors, np.zeros(SIZE)], dtype=np.float32))


def _pairs(stream: np.ndarray, size: int) -> sparse.coo_array:
    counts = sparse.csr_array((size, size), dtype=np.float32)
    for distance in range(1, _WINDOW + 1):
        first, second = stream[:-distance], stream[distance:]
        known = (first >= 0) & (second >= 0)
        nearness = np.full(known.sum(), 1 - (distance - 1) / _WINDOW, np.float32)
        counts += sparse.csr_array((nearness, (first[known], second[known])), shape=counts.shape)
    return (counts + counts.T)[:, :_CONTEXT_WORDS].tocoo()


def _ppmi(counts: sparse.coo_array) -> sparse.csr_array:
    contexts = counts.sum(axis=0) ** 0.75
    pmi = np.log(counts.data / counts.sum(axis=1)[counts.row] / (contexts / contexts.sum())[counts.col])
    kept = pmi > 0
    return sparse.csr_array((pmi[kept], (counts.row[kept], counts.col[kept])), shape=counts.shape)
