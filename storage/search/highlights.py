"""Where a query's words stand in a text. Marks are offsets into plain text, never markup."""

from collections.abc import Iterator, Sequence

from storage.search.query import parse, sought
from storage.search.terms import STEM_MARK, spell

Marks = tuple[tuple[int, int], ...]  # (start, end) in characters, in order and apart

_EXCERPT_BEFORE, _EXCERPT_LENGTH = 80, 240
_PIECE, _LONGEST_WORD = 1000, 40
_MOST_READ = 100_000  # characters of a body that are searched for an excerpt


def find_marks(text: str | None, query: str | None) -> Marks:
    """The words and phrases of the text that the query asks for, by the rules of the index."""
    wanted = [spelling.split() for words in sought(parse(query)) for spelling in words.spellings]
    if not text or not wanted:
        return ()
    from ringkas.text.terms import find_terms

    stems = {" ".join(parts) for parts in wanted if parts[0].startswith(STEM_MARK)}
    spans, terms, places = [], [], []
    for word in find_terms(text):
        for term in _plain(word.token).split():
            terms.append(term)
            places.append(word)
        if word.stem and word.stem != word.token and STEM_MARK + _plain(word.stem) in stems:
            spans.append((word.start, word.end))
    for parts in wanted:
        starts = (
            n for n, term in enumerate(terms) if term == parts[0] and terms[n : n + len(parts)] == parts
        )
        spans += [(places[n].start, places[n + len(parts) - 1].end) for n in starts]
    return _merged(spans)


def find_excerpt(text: str, query: str | None) -> tuple[str | None, Marks]:
    """A line or two around the first match, and the marks in it."""
    text = " ".join(text[:_MOST_READ].split())
    # A piece at a time, since the first match is seldom far in. They overlap, for the sake of phrases.
    for offset in range(0, len(text), _PIECE):
        begin = _word_start(text, offset)
        piece = text[begin : _word_start(text, offset + _PIECE + 2 * _EXCERPT_LENGTH)]
        marks = tuple((left + begin, right + begin) for left, right in find_marks(piece, query))
        if marks and marks[0][0] < offset + _PIECE:
            return _around(text, marks)
    return None, ()


def _word_start(text: str, position: int) -> int:
    """The start of the word at this position, unless that is unreasonably far back."""
    if not 0 < position < len(text):
        return min(max(position, 0), len(text))
    return text.rfind(" ", max(position - _LONGEST_WORD, 0), position) + 1 or position * (
        position > _LONGEST_WORD
    )


def _around(text: str, marks: Marks) -> tuple[str, Marks]:
    start = _word_start(text, marks[0][0] - _EXCERPT_BEFORE)
    end = len(text[: max(_word_start(text, start + _EXCERPT_LENGTH), marks[0][1])].rstrip())
    opening, closing = "… " * (start > 0), " …" * (end < len(text))
    shift = len(opening) - start
    inside = tuple((left + shift, min(right, end) + shift) for left, right in marks if left < end)
    return opening + text[start:end] + closing, inside


def segments(text: str, marks: Marks) -> Iterator[tuple[str, bool]]:
    """The whole text in pieces, each with whether it is marked."""
    position = 0
    for start, end in marks:
        if start > position:
            yield text[position:start], False
        yield text[start:end], True
        position = end
    if position < len(text):
        yield text[position:], False


def _plain(token: str) -> str:
    return token if len(token) < 20 and token.isascii() and token.isalnum() else spell(token)


def _merged(spans: Sequence[tuple[int, int]]) -> Marks:
    marks: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if marks and start <= marks[-1][1]:
            marks[-1] = marks[-1][0], max(end, marks[-1][1])
        else:
            marks.append((start, end))
    return tuple(marks)
