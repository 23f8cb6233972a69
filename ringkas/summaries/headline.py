"""What the headline promises, and how much of that each sentence would add to a summary."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ringkas.summaries.mmr import Vector
from ringkas.summaries.weights import Weights
from ringkas.text.document import Sentence

_MAX_TERMS, _SHORT_HEADLINE = 40, 6
_SECOND_CLAUSE = re.compile(r"[,:?!] ")
# `5 Tempat Wisata` counts a list's items, unlike `5 Juni` and `5 Tahun`.
_COUNT = re.compile(
    r"(?<![^ ])(?<!Rp )(?:[2-9]|[12]\d) (?!Jan|Feb|Mar|Apr|Mei|Ju[nl]|Agu|Sep|Okt|Nov|Des(?:ember)?\b"
    r"|Tahun|Bulan|Hari|Jam|Menit|Persen|Ribu|Juta|Miliar|Triliun)[A-Z]"
)
_LISTS = frozenset({"daftar", "deretan", "cara", "tips", "rekomendasi"})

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


class HeadlineCoverage:
    """Tracks which of the headline's terms the summary still lacks, among those that the article has."""

    def __init__(
        self, sentences: Sequence[Sentence], bags: Sequence[set[str]], title: Sentence, weights: Weights
    ) -> None:
        words: list[tuple[float, list[bool]]] = []
        facts: list[tuple[float, list[bool]]] = []
        terms = dict.fromkeys(title.stems[:_MAX_TERMS])
        for place, term in enumerate(terms):
            if (figure := _FIGURE.fullmatch(term)) and not _YEAR.fullmatch(term):
                facts.append((weights.figure, _sentences_with_figure(sentences, bags, title, figure)))
            elif count := (row := [term in bag for bag in bags]).count(True):
                words.append(((1 + weights.late_word * place / len(terms)) / count**weights.rare_word, row))
        cues = [*title.tokens, "daftar"] if _COUNT.search(title.text) else title.tokens
        promised = dict.fromkeys(_ANSWERS[cue] for cue in cues if cue in _ANSWERS)
        facts += [(weights.answer, [bool(one.search(s.text)) for s in sentences]) for one in promised]
        items = [] if _LISTS.isdisjoint(cues) else _list_items(sentences)

        extra_words = min(max(len(terms) - _SHORT_HEADLINE, 0), _SHORT_HEADLINE)
        total = weights.words + weights.long_headline * extra_words**2
        total += weights.second_clause * bool(_SECOND_CLAUSE.search(title.text))
        unit = total / (sum(weight for weight, _ in words) or 1)
        gains = [unit * weight for weight, _ in words]
        gains += [gain * max(unit, 1) for gain, _ in facts] + [weights.list_item] * len(items)
        self._missing = np.array(gains, np.float64)
        self._has_term = np.array([row for _, row in words + facts] + items, np.float64).reshape(
            -1, len(bags)
        )
        on_topic = np.minimum(self._has_term.sum(0) / weights.enough_terms, 1)
        self._gain_share = self._has_term * on_topic / (1 + np.arange(len(bags)) / weights.half_gain_at)
        if items:  # An item is on topic without any of the headline's words.
            self._gain_share[-len(items) :] = items

    def gains(self) -> Vector:
        """For each sentence, the gain from the terms that it would newly cover."""
        gains: Vector = self._missing @ self._gain_share
        return gains

    def cover(self, index: int) -> None:
        self._missing *= 1 - self._has_term[:, index]


def _list_items(sentences: Sequence[Sentence]) -> list[list[bool]]:
    """The sentences that open a list's first items: under a numbered heading, or else after `Berikut`."""
    headings = [index for index, sentence in enumerate(sentences) if sentence.text.startswith(("1. ", "2. "))]
    if not headings:
        headings = [index for index, one in enumerate(sentences) if index and "berikut" in one.tokens][:1]
    return [[index == heading + 1 for index in range(len(sentences))] for heading in headings[:2]]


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
