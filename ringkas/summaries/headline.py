"""What the headline promises, and how much of that each sentence would add to a summary."""

import re
from collections.abc import Sequence
from itertools import chain, islice, pairwise

import numpy as np

from ringkas.summaries.eligibility import rejection_reason
from ringkas.summaries.mmr import Vector
from ringkas.text.document import Sentence

_MAX_TERMS, _SHORT_HEADLINE = 40, 6
_SECOND_CLAUSE = re.compile(r"[,:?!] ")
# `5 Tempat Wisata` counts a list's items, unlike `5 Juni` and `5 Tahun`.
_COUNT = re.compile(
    r"(?<![^ ])(?<!Rp )(?:[2-9]|[12]\d) (?!Jan|Feb|Mar|Apr|Mei|Ju[nl]|Agu|Sep|Okt|Nov|Des(?:ember)?\b"
    r"|Tahun|Bulan|Hari|Jam|Menit|Persen|Ribu|Juta|Miliar|Triliun)[A-Z]"
)
_LISTS = frozenset({"daftar", "deretan", "cara", "tips", "rekomendasi", "sederet", "trik", "kumpulan"})
_ANNOUNCING = frozenset({"berikut", "simak"})

_NUMBER_WORDS = dict(enumerate("dua tiga empat lima enam tujuh delapan sembilan sepuluh sebelas".split(), 2))  # noqa: SIM905
_FIGURE = re.compile(r"(?:rp|usd)?(\d[\d.,]*)[a-z]{0,2}")
_YEAR = re.compile(r"(?:19|20)\d\d")
# A headline may promise a fact without stating it. These are its words, and what the answer has.
_PROMISES = {
    "segini berapa harga harganya gaji biaya biayanya kekayaan besaran denda dendanya": (
        r"(?:Rp|USD|\$|€)\.? ?\d|\d (?:ribu|juta|miliar|triliun|persen|unit)|\d[.,]\d{3}"
    ),
    "alasan alasannya penyebab penyebabnya kenapa mengapa pemicu pemicunya motif": (
        r" (?:karena|lantaran|akibat|disebabkan|dipicu) (?!itu)|^(?:Pasalnya|Sebab|Alasannya|Karena (?!itu))"
    ),
    "kapan jadwal jadwalnya tanggal tanggalnya": (
        r"pukul \d|\d (?:Jan|Feb|Mar|Apr|Mei|Ju[nl]i|Agu|Sep|Okt|Nov|Des)"
    ),
    "daftar daftarnya deretan saja": (
        r" (?:yakni|yaitu|antara lain|antaranya|meliputi|adalah|ialah|seperti|mulai dari)\b"
        r"[^,]{1,80},[^,]{1,80}(?:,| hingga )"
    ),
    "suara bicara respons tanggapan tanggapi penjelasan kata jawaban reaksi klarifikasi": (
        r" (?:menegaskan|membantah|menjelaskan|mengatakan|menyatakan|memastikan|menilai|menyebut|mengaku)\b"
    ),
    "syarat syaratnya": (
        r"[Ss]yarat\w* .{0,200}(?:adalah|yakni|yaitu|antara lain|meliputi)| (?:harus|wajib|cukup) me"
    ),
    "ranking peringkat skor": r"ke-\d|\d ?- ?\d",
    "belum": r" belum ",
    "hoaks benar": r"tidak benar|(?:adalah|merupakan|ternyata|dipastikan) (?:hoaks|palsu)",
}
_ANSWERS = {cue: re.compile(answer) for cues, answer in _PROMISES.items() for cue in cues.split()}

# A word's part in the headline grows with its rarity in the article, and with its place in the headline.
_RARE_WORD, _LATE_WORD = 0.4, 0.6
# One word of the headline, far down in a sentence about something else, is mostly chance. A sentence gains
# in full with this many of the terms, and half as much at this position.
_ENOUGH_TERMS, _HALF_GAIN_AT = 2.1, 29
# In a long headline, and in one of two clauses, the words together are worth about this many facts.
# A fact's worth is raised there, so that it never falls below that of one word.
_LONG_HEADLINE, _SECOND_CLAUSE_WORTH = 12, 2
_GAINS = 6


class HeadlineCoverage:
    """Tracks which of the headline's terms the summary still lacks, among those that the article has."""

    def __init__(self, sentences: Sequence[Sentence], bags: Sequence[set[str]], title: Sentence) -> None:
        words: list[list[bool]] = []
        shares: list[float] = []
        figures: list[list[bool]] = []
        terms = dict.fromkeys(title.stems[:_MAX_TERMS])
        for place, term in enumerate(terms):
            if not term.isalpha() and (figure := _FIGURE.fullmatch(term)) and not _YEAR.fullmatch(term):
                figures.append(_sentences_with_figure(sentences, bags, title, figure))
            elif count := (row := [term in bag for bag in bags]).count(True):
                words.append(row)
                shares.append((1 + _LATE_WORD * place / len(terms)) / count**_RARE_WORD)
        cues = [*title.tokens, "daftar"] if _COUNT.search(title.text) else title.tokens
        promised = dict.fromkeys(filter(None, map(_ANSWERS.get, cues)))
        answers = [[bool(answer.search(one.text)) for one in sentences] for answer in promised]
        items = [] if _LISTS.isdisjoint(cues) else _list_items(sentences)

        long = min(max(len(terms) / _SHORT_HEADLINE - 1, 0), 1) ** 2
        clauses, total = bool(_SECOND_CLAUSE.search(title.text)), sum(shares)
        worth = [[share / total, long * share / total, clauses * share / total, 0, 0, 0] for share in shares]
        fact = max((_LONG_HEADLINE * long + _SECOND_CLAUSE_WORTH * clauses) / (total or 1), 1)
        worth += [[0, 0, 0, fact, 0, 0]] * len(figures) + [[0, 0, 0, 0, fact, 0]] * len(answers)
        worth += [[0, 0, 0, 0, 0, 1]] * len(items)
        self._worth = np.array(worth, np.float64).reshape(-1, _GAINS).T
        found = bytes(chain.from_iterable(words + figures + answers + items))
        self._has_term = np.frombuffer(found, np.uint8).reshape(-1, len(bags))
        on_topic = np.minimum(self._has_term.sum(0) / _ENOUGH_TERMS, 1)
        self._reach = self._has_term * (on_topic / (1 + np.arange(len(bags)) / _HALF_GAIN_AT))
        if items:  # An item is on topic without any of the headline's words.
            self._reach[-len(items) :] = items

    def gains(self, picks: Sequence[int]) -> Vector:
        """What each sentence would add to these picks: a row for each of `Weights`, from `words` on."""
        worth = self._worth * ~self._has_term.take(picks, 1).any(1) if picks else self._worth
        gains: Vector = worth @ self._reach
        return gains


def _list_items(sentences: Sequence[Sentence]) -> list[list[bool]]:
    """The sentences that open a list's first items: under a numbered heading, or else after `Berikut`."""
    headings = [index for index, sentence in enumerate(sentences) if sentence.text.startswith(("1. ", "2. "))]
    items = [heading + 1 for heading in headings[:2]]
    if not items:
        starts = (
            index for index, one in enumerate(sentences) if index and not _ANNOUNCING.isdisjoint(one.tokens)
        )
        following = range(next(starts, len(sentences)) + 1, len(sentences))
        items = list(islice((index for index in following if not rejection_reason(sentences, index)), 1))
    return [[index == item for index in range(len(sentences))] for item in items]


def _sentences_with_figure(
    sentences: Sequence[Sentence], bags: Sequence[set[str]], title: Sentence, match: re.Match[str]
) -> list[bool]:
    """Headlines round and abbreviate: `4` is `empat`, and `170 Ribu` is `170.250`."""
    term, figure = match[0], match[1]
    spellings = {
        term,
        figure,
        f"rp{figure}",
        _NUMBER_WORDS.get(int(figure), "") if len(figure) < 3 and figure.isdigit() else "",
    }
    found = [not spellings.isdisjoint(bag) for bag in bags]
    if sum(found) > 1:  # `15 Tahun Penjara` is not a suspect aged 15.
        with_unit = next((pair for pair in pairwise(title.tokens) if pair[0] == term), ("", ""))
        exact = [has and with_unit in pairwise(one.tokens) for has, one in zip(found, sentences, strict=True)]
        return exact if any(exact) else found
    digits = re.findall(r"\d", figure)
    if any(found) or len(digits) < 2:
        return found
    longer = re.compile(r"(?<![\d.,/])" + "[.,]?".join(digits) + r"\d*[.,]\d")
    return [bool(longer.search(sentence.text)) for sentence in sentences]
