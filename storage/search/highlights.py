"""Where a query's words stand in a text. Marks are offsets into plain text, never markup."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ringkas.text.quotations import find_quotations
from ringkas.text.sentences import sentence_spans
from ringkas.text.terms import find_terms
from storage.search.query import parse, sought
from storage.search.spellings import QueryTerm
from storage.search.terms import STEM_MARK, spell, without_possessive

Marks = tuple[tuple[int, int], ...]  # (start, end) in characters, in order and apart
# Like marks, but unsorted, and each with the query term that it matches.
Matches = list[tuple[int, int, QueryTerm]]

_EXCERPT_BEFORE, _EXCERPT_LENGTH = 80, 240
_LONGEST_SENTENCE = 400
_PIECE, _LONGEST_WORD = 1000, 40
_MOST_READ = 100_000  # characters of a body that are searched for an excerpt


def find_matches(text: str | None, query: str | None, names: Sequence[QueryTerm] = ()) -> Matches:
    """The words and phrases of the text that the query or the names ask for, by the rules of the index."""
    wanted = [*sought(parse(query)), *names]
    if not text or not wanted:
        return []
    terms: list[str] = []
    places = []
    by_stem, by_term = defaultdict(list), defaultdict(list)
    for word in find_terms(text):
        for term in _plain(word.token).split():
            by_term[term].append(len(terms))
            terms.append(term)
            places.append(word)
        if owner := without_possessive(word.token):
            by_stem[_plain(owner)].append(word)
        if word.stem and word.stem != word.token:
            by_stem[STEM_MARK + _plain(word.stem)].append(word)
    matches = []
    for words in wanted:
        for spelling in words.spellings:
            parts = spelling.split()
            starts = (n for n in by_term[parts[0]] if terms[n : n + len(parts)] == parts)
            matches += [(places[n].start, places[n + len(parts) - 1].end, words) for n in starts]
            matches += [(word.start, word.end, words) for word in by_stem[spelling]]
    return matches


def find_excerpt(
    text: str, query: str | None, seen: Collection[QueryTerm] = (), names: Sequence[QueryTerm] = ()
) -> tuple[str | None, Marks]:
    """The sentence with the first match of a word that was not `seen` already, and the marks in it."""
    text = "\n".join(" ".join(line.split()) for line in text[:_MOST_READ].splitlines() if line.strip())
    # Search in pieces, as the first match is usually early. They overlap so as not to cut a phrase.
    for offset in range(0, len(text), _PIECE):
        begin = _word_start(text, offset)
        piece = text[begin : _word_start(text, offset + _PIECE + 2 * _EXCERPT_LENGTH)]
        matches = [
            (left + begin, right + begin, words) for left, right, words in find_matches(piece, query, names)
        ]
        new = marks_of([match for match in matches if match[2] not in seen])
        if new and new[0][0] < offset + _PIECE:
            return _around(text, new[0], marks_of(matches))
    return None, ()


def _word_start(text: str, position: int) -> int:
    """The start of the word at this position, unless that is unreasonably far back."""
    if position >= len(text):
        return len(text)
    if after_space := text.rfind(" ", max(position - _LONGEST_WORD, 0), max(position, 0)) + 1:
        return after_space
    return position if position > _LONGEST_WORD else 0


def _around(text: str, match: tuple[int, int], marks: Marks) -> tuple[str, Marks]:
    """The match's sentence, or a part of it if it is very long."""
    start, end = first, last = _sentence_at(text, match)
    if last - first > _LONGEST_SENTENCE:
        start = max(first, _word_start(text, match[0] - _EXCERPT_BEFORE))
        end = min(last, len(text[: max(_word_start(text, start + _EXCERPT_LENGTH), match[1])].rstrip()))
    opening, closing = "… " * (start > first), " …" * (end < last)
    shift = len(opening) - start
    inside = tuple(
        (max(left, start) + shift, min(right, end) + shift)
        for left, right in marks
        if left < end and right > start
    )
    return opening + text[start:end].replace("\n", " ") + closing, inside


def _sentence_at(text: str, match: tuple[int, int]) -> tuple[int, int]:
    begin = max(text.rfind("\n", 0, match[0]) + 1, match[0] - _PIECE)
    nearby = text[begin : match[1] + _PIECE]
    spans = [(begin + start, begin + end) for start, end in sentence_spans(nearby, find_quotations(nearby))]
    touched = [span for span in spans if span[0] < match[1] and span[1] > match[0]] or [match]
    return touched[0][0], touched[-1][1]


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


def marks_of(matches: Matches) -> Marks:
    marks: list[tuple[int, int]] = []
    for start, end in sorted(match[:2] for match in matches):
        if marks and start <= marks[-1][1]:
            marks[-1] = marks[-1][0], max(end, marks[-1][1])
        else:
            marks.append((start, end))
    return tuple(marks)
