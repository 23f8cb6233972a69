"""Where, in a run of capitalised words, a headline in Title Case ends and a sentence starts."""

from collections.abc import Sequence
from itertools import accumulate
from math import exp, log1p
from operator import mul
from typing import NamedTuple

from ringkas.text.sentences import opens_sentences
from ringkas.text.stopwords import STOPWORDS

MIN_WORDS = 3
# The cut is made where the cumulative probability of the boundaries reaches this. It is under a half,
# because a leftover word of a headline does less harm than a sentence without its first word.
_QUANTILE = 0.2
# A headline of this length, 45 characters, always ends before a job title.
_LONG_ENOUGH = 0.9

# Title Case leaves these in lower case, as it does function words.
_SMALL_WORDS = frozenset(
    """
    di ke dari pada kepada untuk bagi dengan tanpa oleh dan atau tapi tetapi yang dalam atas hingga sampai
    tentang terhadap sebagai seperti karena akibat agar jika saat usai demi lewat soal jelang ala versi via
    per vs x of the de van
    """.split()  # noqa: SIM905
)
# Job titles, which start the longest runs of capitals that open a sentence.
_ROLES = frozenset(
    """
    Presiden Wapres Wakil Menteri Kepala Ketua Direktur Sekretaris Gubernur Bupati Wali Kapolres Kapolda Kasat
    Kabid Juru Anggota Pelatih Manajer Rektor Dosen Pengamat Head Executive CEO Badan Kementerian Komisi PT
    """.split()  # noqa: SIM905
)
_DANGLING = STOPWORDS - {"ini", "itu", "lagi"}


class BoundaryFeatures(NamedTuple):
    """The evidence for a boundary between two words."""

    length: float  # The headline's characters, divided by 50.
    length_squared: float
    capitals_left: float  # A logarithm: few sentences open with many.
    function_words_left: float  # Only a headline capitalises them.
    seen_together: float  # The article has the two words side by side elsewhere.
    after_question: float
    after_comma: float
    after_small_word: float
    after_function_word: float
    at_quotation: float
    at_function_word: float
    at_role: float
    at_number: float


# Log odds, from `python -m training.headline_boundary`.
WEIGHTS = BoundaryFeatures(
    length=7.4,
    length_squared=-4.0,
    capitals_left=-3.8,
    function_words_left=-1.9,
    seen_together=-5.7,
    after_question=1.2,
    after_comma=-3.8,
    after_small_word=-2.5,
    after_function_word=-2.2,
    at_quotation=3.8,
    at_function_word=0.3,
    at_role=2.3,
    at_number=-1.1,
)


def is_prose(word: str) -> bool:
    """Whether Title Case would not have written the word so."""
    return word[0].islower() and word.islower() and word not in _SMALL_WORDS


def likeliest_boundary(words: Sequence[str], nearby: str) -> int | None:
    """The index of the sentence's first word. `words` run from the headline's start to the first prose."""
    boundaries = candidate_boundaries(words, nearby)
    odds = list(accumulate(exp(sum(map(mul, WEIGHTS, features))) for features in boundaries.values()))
    for (boundary, features), so_far in zip(boundaries.items(), odds, strict=True):
        if so_far >= _QUANTILE * odds[-1] or (features.at_role and features.length >= _LONG_ENOUGH):
            return boundary
    return None


def candidate_boundaries(words: Sequence[str], nearby: str) -> dict[int, BoundaryFeatures]:
    """For each word that could start the sentence, by index, the features of that boundary."""
    capitalised = [n for n in range(MIN_WORDS, len(words)) if not words[n][0].islower()]
    function_words = [words[n].rstrip(",").lower() in STOPWORDS for n in capitalised]
    boundaries = {}
    for passed, n in enumerate(capitalised, 1):
        last, first = words[n - 1], words[n]
        length = len(" ".join(words[:n])) / 50
        boundaries[n] = BoundaryFeatures(
            length=length,
            length_squared=length**2,
            capitals_left=log1p(len(capitalised) - passed),
            function_words_left=sum(function_words[passed:]),
            seen_together=f"{last} {first}" in nearby,
            after_question=last[-1] in "?!.",
            after_comma=last[-1] in ",:",
            after_small_word=last.islower(),
            after_function_word=last.lower() in _DANGLING,
            at_quotation=first[0] in '"“',
            at_function_word=opens_sentences(first.rstrip(",")),
            at_role=first in _ROLES,
            at_number=first[0].isdigit(),
        )
    return boundaries
