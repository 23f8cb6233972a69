"""More sentences from the labelled ones, by putting other names of the same kind in their place."""

from collections.abc import Mapping, Sequence
from random import Random

from training.entities.samples import Sample


def swap_names(sample: Sample, names: Mapping[str, Sequence[str]], random: Random, share: float) -> Sample:
    text = ""
    spans = []
    done = 0
    for start, end, kind in sorted(sample.names):
        text += sample.text[done:start]
        name = random.choice(names[kind]) if random.random() < share else sample.text[start:end]
        spans.append((len(text), len(text) + len(name), kind))
        text += name
        done = end
    return Sample(text + sample.text[done:], spans)
