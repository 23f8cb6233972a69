"""Finds what people are quoted as saying in an article."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from ringkas.entities.entity import Entity
from ringkas.entities.finder import entities_version, find_document_entities
from ringkas.quotes.direct import Speech, quotation_spans, read_quotation
from ringkas.quotes.quote import Quote
from ringkas.quotes.reported import read_sentence
from ringkas.quotes.speakers import Speakers
from ringkas.text.document import Document, preprocess

# Raise this when a change to the code changes the results, so that stored ones count as outdated.
_RULES = 2
_MAX_LEAD_UP = 5  # Quotations in a row that one cue after them can cover.


def find_quotes(text: str | Sequence[str], title: str | None = None) -> list[Quote]:
    """The direct and reported speech in a text, or in a list of sentences, in reading order."""
    document = preprocess(text, title)
    return find_document_quotes(document, find_document_entities(document))


def quotes_version() -> str:
    """Changes with the rules, and with the name finder that supplies the speakers."""
    return f"{_RULES}-{entities_version()}"


def find_document_quotes(document: Document, entities: Sequence[Entity]) -> list[Quote]:
    texts = [sentence.text if sentence.tokens else "" for sentence in document.sentences]
    text = "\n".join([*texts, ""])
    starts = list(accumulate([len(sentence) + 1 for sentence in texts], initial=0))
    speakers = Speakers(text, starts, [*texts, document.title.text if document.title else ""], entities)
    statements = _read_statements(document, text, starts, speakers)
    quotes = []
    for n, statement in enumerate(statements):
        start, end, speaker, direct, attributed, gap = statement
        if not attributed:
            speaker = _neighbours_speaker(statements, n, document, starts)
            statements[n] = statement._replace(speaker=speaker)
        written = text[start:end]
        start, end = end - len(written.lstrip()), start + len(written.rstrip(" ,"))
        if start >= end:
            continue
        said = text[start : gap[0]] + text[gap[1] : end] if gap else text[start:end]
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, end) - 1
        name, role = (None, None) if speaker is None else (entities[speaker].name, speakers.role(speaker))
        where = first, start - starts[first], last, end - starts[last]
        quotes.append(Quote(said.replace("\n", " "), direct, name, role, speaker, *where))
    return quotes


def _read_statements(
    document: Document, text: str, starts: Sequence[int], speakers: Speakers
) -> list[Speech]:
    statements: list[Speech] = []
    spans = quotation_spans(text)[::-1]
    done = 0  # The end of the last quotation, which may lie in a later sentence.
    for sentence, start, following in zip(document.sentences, starts, starts[1:], strict=False):
        found = len(statements)
        while spans and spans[-1][0] < following:
            span = spans.pop()
            if span[0] < done:
                continue
            continues = bool(statements) and statements[-1].direct and done > start
            statement = read_quotation(text, *span, done + 1 if continues else start, speakers)
            if continues and not (statement and statement.attributed) and text.endswith(", ", 0, span[0] - 1):
                statement = Speech(*span, statements[-1].speaker, True)  # "Benar," kata Harli, "sudah."
            if statement:
                statements.append(statement)
                done = statement.end
                if statement.attributed:
                    speakers.give_floor(statement.speaker)
        if len(statements) == found and done <= start:
            reported = read_sentence(text, start, following - 1, sentence.tokens, speakers)
            statements += [reported] if reported else []
    return statements


def _neighbours_speaker(
    statements: Sequence[Speech], n: int, document: Document, starts: Sequence[int]
) -> int | None:
    """A quotation with no cue continues the statement before it, or leads up to the quotation after it."""

    def sentence_at(position: int) -> int:
        return bisect_right(starts, position) - 1

    def touch(first: Speech, second: Speech) -> bool:
        return sentence_at(second.start) - sentence_at(first.end) <= 1

    last, limit = n, min(n + _MAX_LEAD_UP, len(statements) - 1)
    while last < limit and not statements[last].attributed and touch(*statements[last : last + 2]):
        last += 1
    after = statements[last] if statements[last].attributed and statements[last].direct else None
    before = statements[n - 1] if n and touch(statements[n - 1], statements[n]) else None
    if before and after and before.speaker != after.speaker:
        paragraphs = [
            document.sentences[sentence_at(s.start)].paragraph for s in (before, statements[n], after)
        ]
        alike = [
            s
            for s, paragraph in zip((before, after), paragraphs[::2], strict=True)
            if paragraph == paragraphs[1]
        ]
        return alike[0].speaker if len(alike) == 1 else None
    neighbour = before or after
    return neighbour.speaker if neighbour else None
