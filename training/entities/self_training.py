"""Labels unlabelled news with several large taggers, for the small one to learn from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ringkas.entities.model import TAGS, Indices, Matrix, TaggerModel, windows
from ringkas.entities.tagger import tagger_input
from ringkas.entities.words import FEATURES
from training.entities.network import Examples

Article = tuple[str, list[str]]  # The headline and the sentences.

# The log probability of each step from tag to tag: a name goes on only from a word of the same kind.
_STEPS = np.zeros((TAGS, TAGS), np.float32)
_STEPS[:, 4:] = np.where(np.vstack([np.zeros(3), np.eye(3), np.eye(3)]), 0, -99)


def label(
    articles: Sequence[Article], teachers: Sequence[TaggerModel], random: np.random.Generator
) -> Examples:
    """The teachers' best tags, once each word's other uses, in its article and in all, have had their say."""
    features, probabilities, starts, owners = [], [], [], []
    for n, (headline, sentences) in enumerate(articles):
        words = teachers[0].reader.read(tagger_input(sentences, headline, teachers[0]))
        around = windows(words)
        features.append(words[:, FEATURES][around])
        probabilities.append(np.mean([teacher.predict(words, around) for teacher in teachers], 0).T)
        starts.append(np.diff(around[:, 0], prepend=-1) != 1)
        owners.append(np.full(len(around), n))
    all_features, own, opens, owner = map(np.concatenate, (features, probabilities, starts, owners))

    # A word with the same capitalised neighbours is nearly always the same thing.
    word = all_features[:, 0, 0].astype(np.int64)
    rows = len(teachers[0].table)
    phrase = (np.roll(word, 1) * ~opens * rows + word) * rows + np.roll(word, -1) * ~np.roll(opens, -1)
    phrase = np.unique(phrase, return_inverse=True)[1]
    in_article = phrase * len(articles) + owner
    is_known = word >= len(teachers[0].reader.features)
    agreed = (
        0.4 * own + 0.3 * _means(own, in_article) + 0.3 * _means(own, np.where(is_known, phrase, -in_article))
    )
    targets = 0.7 * np.eye(TAGS, dtype=np.float32)[best_tags(agreed, opens)] + 0.3 * agreed

    # Most words are the same few easy ones.
    uses = np.bincount(phrase)[phrase]
    kept = random.random(len(word)) < np.sqrt(10 / uses)
    return Examples(all_features[kept], targets[kept].astype(np.float32), np.zeros(kept.sum(), np.intp))


def _means(values: Matrix, keys: NDArray[np.int64]) -> Matrix:
    """For each row, the mean of the rows with its key."""
    _, group, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return np.stack([np.bincount(group, column) / counts for column in values.T], 1)[group]


def best_tags(probabilities: Matrix, opens: NDArray[np.bool_]) -> Indices:
    """Viterbi's likeliest valid tags for every run of words at once. `opens` marks each run's first word."""
    scores = np.log(probabilities + 1e-6)
    scores[opens] += _STEPS[0]
    index = np.arange(len(scores))
    depth = index - np.maximum.accumulate(index * opens)
    previous = np.zeros(scores.shape, np.intp)
    levels = [np.flatnonzero(depth == level) for level in range(1, depth.max() + 1)]
    for level in levels:
        paths = scores[level - 1, :, None] + _STEPS
        previous[level] = paths.argmax(1)
        scores[level] += paths.max(1)
    tags = scores.argmax(1)
    for level in reversed(levels):
        tags[level - 1] = previous[level, tags[level]]
    return tags
