"""What unlabelled news says about each word: its usual neighbours, and how often it is capitalised."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from ringkas.entities.words import ENCLITIC

SIZE = 96
_TOKEN = re.compile(r"[^\W_]+(?:['’.][^\W\d_]+)*|[^\w\s]")
_DIGIT = re.compile(r"\d")
_CONTEXT_WORDS = 6000
_MIN_ARTICLES_CAPITALISED = 2
_MIN_ARTICLES_LOWER = 5


class WordVectors(NamedTuple):
    words: list[str]  # As written. The commonest come first, which keeps them together in memory.
    vectors: NDArray[np.float32]
    capitalised: NDArray[np.float32]  # The share of the word's uses in mid-sentence that have a capital.


def learn_vectors(articles: Iterable[list[str]]) -> WordVectors:
    """Factorize the positive pointwise mutual information of words and the two words on each side."""
    ids = {"\n": 0}
    stream: list[int] = []
    spread: Counter[int] = Counter()
    for sentences in articles:
        text = _DIGIT.sub("0", " ¶ ".join(sentences)) + " ¶"
        article = [ids.setdefault(token, len(ids)) for token in _TOKEN.findall(text)]
        stream += article
        spread.update(set(article))
    tokens, forms = np.array(stream, np.int32), list(ids)
    capitalised = _capitalised_shares(tokens, forms)
    words = [
        form
        for form, n in ids.items()
        if form[0].lower() != form[0].upper()
        and (
            spread[n] >= _MIN_ARTICLES_LOWER and capitalised[n] < 0.5
            if form.islower()
            else spread[n] >= _MIN_ARTICLES_CAPITALISED and not ENCLITIC.search(form)
        )
    ]
    words.sort(key=lambda word: (-spread[ids[word]].bit_length(), word))
    rows = [ids[word] for word in words]
    left, weights, _ = randomized_svd(_positive_pmi(_contexts(tokens, forms)[rows]), SIZE, random_state=0)
    vectors = left * np.sqrt(weights)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    return WordVectors(words, vectors.astype(np.float32), capitalised[rows])


def _capitalised_shares(tokens: NDArray[np.int32], forms: list[str]) -> NDArray[np.float32]:
    # Only a word after a lower-case word counts, which leaves out sentence starts and headlines.
    lower = np.array([form.islower() for form in forms])
    uses = np.bincount(tokens[1:][lower[tokens[:-1]]], minlength=len(forms))
    _, folded = np.unique([form.lower()[:30] for form in forms], return_inverse=True)
    shares = (np.bincount(folded, uses * ~lower) + 0.5) / (np.bincount(folded, uses) + 0.6)
    return shares[folded].astype(np.float32)


def _contexts(tokens: NDArray[np.int32], forms: list[str]) -> sparse.csr_matrix:
    """Counts of each word's neighbours by position. A rare neighbour counts as its letter case."""
    column = np.array([_CONTEXT_WORDS + form.istitle() + 2 * form.isupper() for form in forms], np.int32)
    column[np.argsort(-np.bincount(tokens), kind="stable")[:_CONTEXT_WORDS]] = np.arange(_CONTEXT_WORDS)
    ones, shape = np.ones(len(tokens), np.float32), (len(forms), _CONTEXT_WORDS + 4)
    blocks = [sparse.csr_matrix((ones, (tokens, column[np.roll(tokens, n)])), shape) for n in (2, 1, -1, -2)]
    return sparse.csr_matrix(sparse.hstack(blocks))


def _positive_pmi(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    cells = counts.tocoo()
    by_word, by_context = np.asarray(counts.sum(1)).ravel(), np.asarray(counts.sum(0)).ravel() ** 0.75
    pmi = np.log(cells.data * by_context.sum() / (by_word[cells.row] * by_context[cells.col]))
    values = np.maximum(pmi, 0) * np.log1p(cells.data) ** 0.5
    matrix = sparse.csr_matrix((values.astype(np.float32), (cells.row, cells.col)), counts.shape)
    lengths = np.sqrt(np.asarray(matrix.multiply(matrix).sum(1)).ravel()) + 1e-9
    return sparse.csr_matrix(sparse.diags(1 / lengths) @ matrix, dtype=np.float32)
