"""Sentence segmentation."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import repeat

from ringkas.text.abbreviations import LEADING, LEADING_IN_CAPITALS, LETTERED, NUMBERED, TRAILING
from ringkas.text.frequencies import is_common_word
from ringkas.text.layout import normalize, tidy, unwrap
from ringkas.text.quotations import Quotation, find_quotations
from ringkas.text.stopwords import STOPWORDS

Span = tuple[int, int]

# A longer quotation is split: a summary could not use it whole.
MAX_UNSPLIT_QUOTATION = 400

# Line ends, or final punctuation. A full stop in a number, such as `1.000`, is passed over.
# The group `plain` is the common case that needs no further look: no abbreviation ends like that.
_STOP = re.compile(
    r"""[.!?…。！？\n](?:
        (?<=\n)\n*+ | [.!?…]*+\n++
      | (?=\ ["“]?[A-Z]) (?<=\.) (?P<plain>
            (?<=[a-z]{7}.) | (?<=\ [a-z]{6}.) | (?<=\ [a-z]{5}.) | (?<=\ (?:itu|ini).) | (?<=\d\).)
        )
      | (?!(?<=\d\.)\d++\b) [.!?…]*+
    )""",
    re.VERBOSE,
)
_TRIMMED = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_CLOSERS = re.compile(r"(?: ?[)\]]|['’])*+")
_NEXT = re.compile(r"""( *+)(["“”‘'(\[]?) ?(\w{0,30})""")
_CLOSING_MARKS = " \"“”'’)]"
_PAUSES = tuple(".!?…。！？:;,")
_DOMAIN_ENDINGS = frozenset({"Com", "Co", "Id", "Net", "Org"})
_DEGREE_ENDINGS = frozenset(
    {
        "Kom",
        "Sos",
        "Hum",
        "Kes",
        "Kep",
        "Ked",
        "Psi",
        "Farm",
        "Eng",
        "Phil",
        "Tech",
        "Par",
        "Pol",
        "Han",
        "Ikom",
        "Keb",
    }
)
_OPENERS = STOPWORDS | {"akibatnya", "alhasil", "artinya", "diketahui", "dilansir", "dikutip", "melansir"}


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, in order. A short quotation of several sentences stays whole."""
    text = tidy(unwrap(normalize(text)))
    return [text[start:end] for start, end in sentence_spans(text, find_quotations(text))]


def sentence_spans(text: str, quotations: Sequence[Quotation]) -> list[Span]:
    """Where each sentence starts and ends. A line end always ends one."""
    closings = {closing for _, closing in quotations}
    whole = _whole_quotations(text, quotations)
    cuts = [0]
    for stop in _STOP.finditer(text):
        position, end = stop.span()
        if text[end - 1] != "\n":
            if not (is_plain := stop.lastgroup):
                end = _past_closers(text, end, closings)
            inside_quotation = bisect_left(whole, end) % 2
            if inside_quotation or not (is_plain or _ends_sentence(text, cuts[-1], position, end)):
                continue
        cuts.append(end)
    sentences = map(_TRIMMED.search, repeat(text), cuts, [*cuts[1:], len(text)])
    return [sentence.span() for sentence in sentences if sentence]


def join_sentences(sentences: Sequence[str]) -> str:
    """Running text. A heading or list item gets a full stop, or it would read as the next one's start."""
    closed = [
        text if text.rstrip(_CLOSING_MARKS).endswith(_PAUSES) else f"{text}." for text in sentences[:-1]
    ]
    return " ".join([*closed, *sentences[-1:]])


def opens_sentences(word: str) -> bool:
    """Whether this is a capitalised function word, which hardly occurs but at a sentence's start."""
    return word.istitle() and word.lower() in _OPENERS


def _whole_quotations(text: str, quotations: Sequence[Quotation]) -> list[int]:
    """The offsets of the marks, opening and closing by turns, of the quotations not to split."""
    marks: list[int] = []
    for opening, closing in quotations:
        if opening is None or closing is None or closing - opening > MAX_UNSPLIT_QUOTATION:
            continue
        if text.find("\n", opening, closing) < 0:
            marks += (opening, closing)
    return marks


def _past_closers(text: str, end: int, closings: set[int | None]) -> int:
    if end in closings:
        end += 1
    elif end + 1 in closings and text[end] == " ":
        end += 2
    closers = _CLOSERS.match(text, end)
    return closers.end() if closers else end


def _ends_sentence(text: str, start: int, stop: int, end: int) -> bool:
    """Whether the sentence begun at `start` ends with the punctuation from `stop` to `end`."""
    following = _NEXT.match(text, end)
    assert following  # Every part of the pattern is optional.
    gap, bracket, word = following.groups()
    if not word:
        return bool(gap) and text[following.end() : following.end() + 1] in tuple("-–•●#@")
    if word.islower() and not word[0].isdigit():
        return bool(gap) and bracket in ('"', "“") and end == stop + 1
    if text[stop] in "。！？":
        return True

    before = text[max(start, stop - 30) : stop].rstrip()
    last = before[before.rfind(" ") + 1 :].lstrip("(\"“'‘[")
    if not gap and not bracket and not _lost_a_space(last, word, text[following.end() : following.end() + 1]):
        return False
    if text[stop] != "." or end > stop + 1:
        return _ends_exclamation(text[stop:end], last, word) if before else False
    if last == before.lstrip() and stop - start < 6 and (last.isdigit() or not last.strip("IVX")):
        return False  # The number of a list item.
    if last.isdigit() and len(last) < 3 and before.endswith((f": {last}", f"; {last}")):
        return False
    if len(last) == 1 and before[:-1].rstrip().rpartition(" ")[2].lower() in LETTERED:
        return True
    return _full_stop_ends(last, word, bracket)


def _lost_a_space(last: str, word: str, then: str) -> bool:
    """Tell `katanya.Menurut` from `A.BC-01.DE.02`, `M.Hum`, `Kompas.Com` and `1.000`."""
    if word in _DOMAIN_ENDINGS or word in _DEGREE_ENDINGS or "//" in last or "www." in last:
        return False
    if word[0].isupper() and word[1:2].islower():
        return (len(last) > 1 or last.isdigit()) and (len(word) > 2 or word.lower() in _OPENERS)
    ends_in_word = last[-3:].islower() and last[-3:].isalpha()
    if word.isdigit():  # The number of a list item: `tersebut.2. Pelatih`
        return ends_in_word and len(word) < 3 and then == "." and last not in NUMBERED
    if word.isupper() and word.isalpha():
        return then == " " and word.title() not in _DOMAIN_ENDINGS and (ends_in_word or last.endswith(")"))
    return False


def _ends_exclamation(punctuation: str, last: str, word: str) -> bool:
    if punctuation[-1] in ")]" and last in LEADING:  # Jenderal (Purn.) Wiranto
        return False
    return last != "Yahoo" or opens_sentences(word)


def _full_stop_ends(last: str, word: str, bracket: str) -> bool:
    """Whether a lone full stop between these two words ends a sentence."""
    if last in LEADING or last in LEADING_IN_CAPITALS:
        is_possessive = word.endswith("nya") and len(word) > 6 and is_common_word(word.removesuffix("nya"))
        return is_possessive or (opens_sentences(word) and len(word) > 2)  # berbentuk PT. Pemiliknya kabur
    if last.lower() in NUMBERED and (
        word[0].isdigit() or (last == "No" and word.isupper())
    ):  # No. KEP-12/2020
        return False
    if word in _DEGREE_ENDINGS and "." in last:  # S.Tr. Par.
        return False
    tail = last.rpartition(".")[2]
    is_initial = len(last) == 1 and last.isalpha()
    is_dotted = tail != last and tail.isalpha() and len(last.partition(".")[0]) <= 2 + last[0].isupper()
    if is_dotted and last.islower():  # a.n., s.d., a.l.
        return False
    ends_name = last in TRAILING or (is_dotted and last[0] in "SM")  # Tbk., S.H., M.Si.
    if ends_name and not bracket and word.istitle() and is_common_word(word.removesuffix("nya")):
        return True
    if is_initial or is_dotted or last in TRAILING or last.endswith(","):  # `,.` is a typo
        return opens_sentences(word) or bracket in ('"', "“")
    return True
