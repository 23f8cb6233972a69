"""Where an article's stored names and quotations stand in its sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from storage.names.mentions import ArticleEntity, StoredQuote

_SHORTEST_PART = 12  # characters of a quotation that is interrupted by its attribution


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    entity: ArticleEntity | None
    quote: StoredQuote | None


def annotate(
    sentences: Sequence[str], entities: Sequence[ArticleEntity], quotes: Sequence[StoredQuote]
) -> list[list[Piece]]:
    """Each sentence in pieces. They are found by wording, as a later release may split the text anew."""
    text = " ".join(sentences)
    marks: list[tuple[ArticleEntity | None, StoredQuote | None]] = [(None, None)] * len(text)
    for start, end, quote in _quote_spans(text, quotes):
        marks[start:end] = [(None, quote)] * (end - start)
    for start, end, entity in _name_spans(text, entities):
        marks[start:end] = [(entity, marks[start][1])] * (end - start)
    annotated, start = [], 0
    for sentence in sentences:
        runs = groupby(enumerate(sentence, start), lambda character: marks[character[0]])
        annotated.append([Piece("".join(letter for _, letter in run), *mark) for mark, run in runs])
        start += len(sentence) + 1
    return annotated


def _name_spans(text: str, entities: Sequence[ArticleEntity]) -> Iterator[tuple[int, int, ArticleEntity]]:
    by_form = {form: entity for entity in reversed(entities) for form in entity.forms if form}
    forms = "|".join(map(re.escape, sorted(by_form, key=len, reverse=True)))
    for found in re.finditer(rf"(?<!\w)(?:{forms})(?!\w)", text) if forms else ():
        yield *found.span(), by_form[found[0]]


def _quote_spans(text: str, quotes: Sequence[StoredQuote]) -> Iterator[tuple[int, int, StoredQuote]]:
    done = 0
    for quote in quotes:
        for part in [quote.text] if text.find(quote.text, done) >= 0 else quote.text.split(", "):
            is_telling = part == quote.text or len(part) >= _SHORTEST_PART
            if is_telling and (start := text.find(part, done)) >= 0:
                done = start + len(part)
                yield start, done, quote
