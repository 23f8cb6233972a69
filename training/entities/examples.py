"""Turns labelled sentences into the network's examples."""

from collections.abc import Sequence

import numpy as np

from ringkas.entities.entity import KINDS
from ringkas.entities.headlines import to_sentence_case
from ringkas.entities.model import TAGS, windows
from ringkas.entities.words import FEATURES, INDENT, LENGTH, SEPARATOR, WIDTH, Reader
from training.entities.network import Examples
from training.entities.samples import Sample


def sample_text(sample: Sample, reader: Reader) -> str:
    """The text as the tagger gets it."""
    if sample.is_headline and sample.article:
        return to_sentence_case(sample.text, sample.article["text"], reader.known)
    return sample.text


def to_examples(samples: Sequence[Sample], reader: Reader, source: int) -> Examples:
    text = SEPARATOR + "".join(sample.text + SEPARATOR for sample in samples)
    # For each character, the number of the name that covers it.
    covering = np.zeros(len(text) + 1, np.int32)
    kinds = [0]
    offset = len(SEPARATOR)
    for sample in samples:
        for start, end, kind in sample.names:
            covering[offset + start : offset + end] = len(kinds)
            kinds.append(1 + KINDS.index(kind))
        offset += len(sample.text) + len(SEPARATOR)

    words = reader.read(text)
    around = windows(words)
    positions = around[:, 0]
    starts = words[:, WIDTH].cumsum()[positions - 1] + words[positions, INDENT]
    names = covering[starts]
    continues = (names > 0) & (names == np.roll(names, 1)) & (positions == np.roll(positions, 1) + 1)
    tags = np.array(kinds)[names] + len(KINDS) * continues
    # A word that lost its spaces is partly a name and partly not, and teaches nothing.
    last_names = covering[starts + words[positions, LENGTH] - 1]
    whole = (names == last_names) & (names == covering[starts + words[positions, LENGTH] // 2])
    return Examples(
        words[:, FEATURES][around[whole]],
        np.eye(TAGS, dtype=np.float32)[tags[whole]],
        np.full(whole.sum(), source),
    )
