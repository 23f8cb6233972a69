"""Finds the names in an article's sentences, each occurrence on its own."""

import re
from collections.abc import Sequence

import numpy as np

from ringkas.entities.entity import HEADLINE, Mention
from ringkas.entities.headlines import to_sentence_case
from ringkas.entities.model import TaggerModel, windows
from ringkas.entities.words import INDENT, LENGTH, SEPARATOR, WIDTH, Words

# A word less likely than this to be a name is dropped, even if the article uses it as one elsewhere.
_FAINT = 0.03
_COMPARED = 40  # The sentences that a headline is compared with.
_MARK = re.compile(r'[()"”]')
_BREAK = re.compile(r' ?\( ?(?=[^()]+$)|[,.]["”] ')
# From the probabilities of the tags to those of the kinds, and to that of continuing less that of beginning.
_SUMS = np.array(
    [[0, 1, 0, 0, 1, 0, 0], [0, 0, 1, 0, 0, 1, 0], [0, 0, 0, 1, 0, 0, 1], [0, -1, -1, -1, 1, 1, 1]],
    np.float32,
)

# The probability of each kind. Their sum is the probability of being a name.
Scores = tuple[float, float, float]
Tagged = tuple[Mention, Scores]


def tagger_input(sentences: Sequence[str], headline: str, model: TaggerModel) -> str:
    """The headline and the sentences as the tagger reads them, each with a `SEPARATOR` on both sides."""
    headline = headline and to_sentence_case(headline, "\n".join(sentences[:_COMPARED]), model.reader.known)
    return SEPARATOR.join(["", headline, *sentences, ""])


def tag(sentences: Sequence[str], headline: str, model: TaggerModel) -> list[Tagged]:
    """The likely names, and the single words that are only possibly names, in reading order."""
    words = model.reader.read(tagger_input(sentences, headline, model))
    found: list[Tagged] = []
    following = iter(sentences)
    n, text, offset = HEADLINE, headline, len(SEPARATOR)
    for start, end, scores in _find_spans(words, model):
        while start >= offset + len(text):
            n, text, offset = n + 1, next(following), offset + len(text) + len(SEPARATOR)
        name = text[start - offset : end - offset]
        mention = Mention(n, start - offset, end - offset, name)
        if name.isalpha() or not _MARK.search(name):
            found.append((mention, scores))
        else:
            _add_punctuated(found, mention, scores, text)
    return found


def _find_spans(words: Words, model: TaggerModel) -> list[tuple[int, int, Scores]]:
    """Join each likely word to the one before it, if it continues a name more probably than it begins one."""
    around = windows(words)
    probabilities = model.predict(words, around)
    kept = probabilities[0] < 1 - _FAINT
    positions = around[:, 0][kept]
    rows = words.take(positions, 0)
    starts = words[:, WIDTH].cumsum()[positions - 1] + rows[:, INDENT]
    columns = positions.tolist(), starts.tolist(), rows[:, LENGTH].tolist()
    spans: list[tuple[int, int, Scores]] = []
    joinable = count = 0  # The position that could continue the last span, and the number of its words.
    for position, start, length, person, organization, place, continuing in zip(
        *columns, *(_SUMS @ probabilities).compress(kept, 1).tolist(), strict=True
    ):
        is_likely = person + organization + place > 0.5
        if is_likely and position == joinable and continuing > 0:
            first, _, (a, b, c) = spans[-1]
            count += 1
            means = a + (person - a) / count, b + (organization - b) / count, c + (place - c) / count
            spans[-1] = first, start + length, means
        else:
            spans.append((start, start + length, (person, organization, place)))
            count = 1
        joinable = position + is_likely
    return spans


def _add_punctuated(found: list[Tagged], mention: Mention, scores: Scores, text: str) -> None:
    """Add a mention that holds a bracket or a quotation mark, so that no name ends up with half a pair."""
    n, start, end, name = mention
    if name.count(")") > name.count("("):  # Kementerian Agama + (Kemenag) RI
        previous = found[-1][0] if found else None
        if previous and previous.sentence == n and text[previous.end : start] == " (":
            start = found.pop()[0].start
        else:
            end = start + len(name[: name.index(")")].rstrip())
    elif name.endswith(("(Persero", "(Perseroda")) and text.startswith(")", end):
        end += 1
    elif split := _BREAK.search(name):  # Kejaksaan Agung + (Kejagung)
        found.append((Mention(n, start, start + split.start(), name[: split.start()]), scores))
        start += split.end()
    found.append((Mention(n, start, end, text[start:end]), scores))
