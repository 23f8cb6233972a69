"""Finds the names in an article's sentences, each occurrence on its own."""

import re
from collections.abc import Sequence

import numpy as np

from ringkas.entities.entity import HEADLINE, Mention
from ringkas.entities.headlines import to_sentence_case
from ringkas.entities.model import TaggerModel, windows
from ringkas.entities.words import INDENT, LENGTH, SEPARATOR, WIDTH

# A word less likely than this to be a name is dropped, even if the article uses it as one elsewhere.
_FAINT = 0.03
_NO_CAPITALS = ' aeinrutkdgmslbphyjocwfvzxq.,-"()/0123456789'
_FOUR_WORDS = re.compile(r"[^ ]*(?: [^ ]*){0,3}")
_COMPARED = 40  # The sentences that a headline is compared with.
_MARK = re.compile(r'[()"”]')
_BREAK = re.compile(r' ?\( ?(?=[^()]+$)|[,.]["”] ')


# A mention, and the probability of each kind. Their sum is the probability that it is a name.
Tagged = tuple[Mention, list[float]]


def tagger_input(sentences: Sequence[str], headline: str, model: TaggerModel) -> list[str]:
    """The headline and the sentences as the tagger reads them, between two empty texts."""
    headline = headline and to_sentence_case(headline, "\n".join(sentences[:_COMPARED]), model.reader.rows)
    return ["", headline, *map(_without_tail, sentences), ""]


def _without_tail(sentence: str) -> str:
    """Leave out what lies too far past the last capital to matter: a third of all words."""
    kept = _FOUR_WORDS.match(sentence, len(sentence.rstrip(_NO_CAPITALS)))
    return sentence[: kept.end()] if kept else sentence


def tag(sentences: Sequence[str], headline: str, model: TaggerModel) -> list[Tagged]:
    """The likely names, and the single words that are only possibly names, in reading order."""
    pieces = tagger_input(sentences, headline, model)
    words = model.reader.read(SEPARATOR.join(pieces))
    around = windows(words)
    probabilities = model.predict(words, around)
    kept = (probabilities[0] < 1 - _FAINT).nonzero()[0]
    if not len(kept):
        return []
    positions, probabilities = around[kept, 0], probabilities.take(kept, 1)
    begins, continues = probabilities[1:4], probabilities[4:]
    likely = probabilities[0] < 0.5
    joined = np.add.reduce(continues - begins) > 0
    joined[1:] &= (positions[1:] - positions[:-1] == 1) & likely[1:] & likely[:-1]
    joined[0] = False
    firsts = (~joined).nonzero()[0]
    lasts = np.append(firsts[1:], len(kept)) - 1
    scores = np.add.reduceat(begins + continues, firsts, 1) / (lasts - firsts + 1)

    offsets = words[:, WIDTH].cumsum()[positions - 1] + words[positions, INDENT]
    starts, ends = offsets[firsts], (offsets + words[positions, LENGTH])[lasts]
    texts = [*sentences, headline]
    text_starts = np.array([len(piece) + len(SEPARATOR) for piece in pieces]).cumsum()
    numbers = text_starts.searchsorted(starts, "right") - 1
    spans = (numbers + HEADLINE).tolist(), (starts - text_starts[numbers]).tolist(), (ends - starts).tolist()
    found: list[Tagged] = []
    for n, start, length, its_scores in zip(*spans, scores.T.tolist(), strict=True):
        mention = Mention(n, start, start + length, texts[n][start : start + length])
        if _MARK.search(mention.text):
            _add_punctuated(found, mention, its_scores, texts[n])
        else:
            found.append((mention, its_scores))
    return found


def _add_punctuated(found: list[Tagged], mention: Mention, scores: list[float], text: str) -> None:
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
