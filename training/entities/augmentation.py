"""More sentences from the labelled ones, by putting other names of the same kind in their place."""

import re
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from ringkas.entities.titles import without_titles
from training.entities.samples import Sample

_SWAPPED = 0.5
# Real names hold everyday words (`Rokhmad Makin Zainul`, `Desa Air Duren`), but too rarely to learn from.
_WITH_EVERYDAY_WORD = 0.06
# The share of sentences that lose the comma between an office and its holder, as many papers write them.
_WITHOUT_COMMA = 0.5
# Nothing but a person stands between a rank or a comma and a verb of speech.
_SPEAKER = re.compile(
    r"(?:AKBP|AKP|Kompol|Iptu|Ipda| [A-Z]\w+,|\),) "
    r"((?:[A-Z][a-z]* ){1,3}[A-Z][a-z]+),? (?:mengatakan|menjelaskan|menyampaikan|mengungkapkan)"
)


def harvest_people(sentences: Iterable[str]) -> list[str]:
    """Many people's names, from the one context that needs no tagger."""
    return sorted(
        {without_titles(name) for sentence in sentences for name in _SPEAKER.findall(sentence)} - {""}
    )


def swap_names(
    sample: Sample, names: Mapping[str, Sequence[str]], everyday: Sequence[str], random: Random
) -> Sample:
    text = ""
    spans: list[tuple[int, int, str]] = []
    done = 0
    for start, end, kind in sorted(sample.names):
        follows_office = (
            kind == "person" and spans and spans[-1][2] != kind and sample.text[done:start] == ", "
        )
        text += " " if follows_office and random.random() < _WITHOUT_COMMA else sample.text[done:start]
        name = random.choice(names[kind]) if random.random() < _SWAPPED else sample.text[start:end]
        words = name.split(" ")
        if len(words) > 1 and random.random() < _WITH_EVERYDAY_WORD:
            words.insert(random.randint(1, len(words) - (kind != "person")), random.choice(everyday).title())
        name = " ".join(words)
        spans.append((len(text), len(text) + len(name), kind))
        text += name
        done = end
    return Sample(text + sample.text[done:], spans)
