"""Preprocessing: from raw text to the `Document` that the summarizers and classifiers read."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ringkas.errors import InputError
from ringkas.text.cleaning import clean_with_dateline, strip_boilerplate
from ringkas.text.datelines import split_opening
from ringkas.text.glued_words import separate_words
from ringkas.text.language import is_indonesian
from ringkas.text.layout import normalize
from ringkas.text.names import find_names
from ringkas.text.profiles import DEFAULT, PROFILES, Profile
from ringkas.text.quotations import Quotation, find_quotations
from ringkas.text.sentences import Span, sentence_spans
from ringkas.text.words import vocabulary

__all__ = ["MAX_CHARACTERS", "PROFILES", "Document", "Profile", "Sentence", "preprocess"]

MAX_CHARACTERS = 1_000_000
MAX_SENTENCES = 50_000  # Six times what news of that length has. Each one costs about a kilobyte.
# In text that comes already split, a byline or pull quote can push the dateline this far down.
_DATELINE_SENTENCES = 3


class Sentence(NamedTuple):
    text: str
    paragraph: int
    tokens: Sequence[str]  # Case-folded words, stop words included.
    stems: Sequence[str]  # After filtering and stemming.
    starts_in_quote: bool = False  # It continues a quotation from an earlier sentence.
    ends_in_quote: bool = False  # It leaves a quotation open.

    @property
    def partial_quote(self) -> bool:
        """Whether, printed alone, it would show only part of a quotation."""
        return self.starts_in_quote or self.ends_in_quote


class Document(NamedTuple):
    title: Sentence | None
    sentences: Sequence[Sentence]
    indonesian: bool
    dateline: str = ""  # The place in the dateline that cleaning removed, as written.


def preprocess(
    text: str | Sequence[str], title: str | None = None, profile: Profile = DEFAULT, *, cleaned: bool = False
) -> Document:
    """Clean, split, tokenize, filter and stem.

    A sequence is taken as already split, and keeps its indices: a sentence that is wholly boilerplate
    stays in its place, with no tokens. `cleaned` says that the text is what `clean` returned.
    """
    given = [text] if isinstance(text, str) else text
    if (size := max(sum(map(len, given)), len(title or ""))) > MAX_CHARACTERS:
        raise InputError(
            "The text has {size:,} characters; the limit is {limit:,}. Give one article at a time.",
            size=size,
            limit=MAX_CHARACTERS,
        )
    if isinstance(text, str):
        body, dateline = (text, "") if cleaned else clean_with_dateline(text, title)
        quotations = find_quotations(body)
        spans = sentence_spans(body, quotations)
    else:
        body, spans, dateline = _join(text, title)
        quotations = find_quotations(body)
    if len(spans) > MAX_SENTENCES:
        raise InputError(
            "The text has {count:,} sentences; the limit is {limit:,}.", count=len(spans), limit=MAX_SENTENCES
        )

    headline = _one_line(normalize(title or ""))
    texts = [*(body[start:end] for start, end in spans), headline]
    words = list(map(vocabulary(profile).read, texts))
    names = find_names(texts, words)
    tokens = [[word.token for word in its_words] for its_words in words]
    stems = [[w.token if w.token in names else w.stem for w in its_words if w.stem] for its_words in words]
    heading = Sentence(texts.pop(), 0, tokens.pop(), stems.pop())

    if isinstance(text, str):
        paragraphs = list(accumulate([int(body[start - 2 : start] == "\n\n") for start, _ in spans]))
    else:
        paragraphs = [0] * len(spans)
        texts = [kept or _one_line(normalize(whole)) for kept, whole in zip(texts, text, strict=True)]
    rows = zip(texts, paragraphs, tokens, stems, *_quotation_flags(spans, quotations), strict=True)
    sentences = list(map(Sentence._make, rows))
    return Document(
        heading if headline else None, sentences, is_indonesian(body or headline, tokens), dateline
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _join(sentences: Sequence[str], title: str | None) -> tuple[str, list[Span], str]:
    """The given sentences, cleaned and a line each, where each one lies, and the dateline's place."""
    lines = []
    dateline = ""
    for n, sentence in enumerate(sentences):
        line = normalize(sentence).strip()
        if n < _DATELINE_SENTENCES:
            place, line = split_opening(line, sentences[n + 1 :])
            dateline = dateline or place
        lines.append(_one_line(strip_boilerplate(line)))
    body = separate_words("\n".join(lines), title)
    starts = accumulate((len(line) + 1 for line in body.split("\n")), initial=0)
    return body, [(start, following - 1) for start, following in pairwise(starts)] if lines else [], dateline


def _quotation_flags(spans: Sequence[Span], quotations: Sequence[Quotation]) -> tuple[list[bool], list[bool]]:
    """For each sentence, whether it starts inside a quotation, and whether it ends inside one."""
    starts = [start for start, _ in spans]
    starting, ending = [False] * len(spans), [False] * len(spans)
    for opening, closing in quotations:
        first, last = bisect_right(starts, opening or 0) - 1, bisect_right(starts, closing or 0) - 1
        if opening is None:
            starting[last] = True
        elif closing is None:
            ending[first] = True
        elif first != last:
            starting[first + 1 : last + 1] = ending[first:last] = [True] * (last - first)
    return starting, ending
