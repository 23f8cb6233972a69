"""What the headline promises, and how much of that each sentence would add to a summary."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ringkas.summaries.mmr import Vector
from ringkas.text.document import Sentence
from ringkas.text.frequencies import is_usually_capitalised

# What a sentence gains in relevance, where the model gives at most 1, for a figure of the headline and for
# the kind of fact that it promises.
FIGURE_GAIN, ANSWER_GAIN = 0.9, 0.5
# The gain for all its other words together, by their number. A short headline restates the lead, which the
# model picks anyway. A long one adds a second claim, and the article makes that further down.
WORD_COUNTS, WORD_GAINS = (6, 8, 11), (0.25, 2.2, 10)
# One word of the headline, far down in a sentence about something else, is mostly chance. A sentence gains in
# full with this many of the terms, and half as much at this position.
ENOUGH_TERMS, HALF_GAIN_AT = 3, 40
# Against 1 for an ordinary word: a name, and the least for a figure or an answer.
NAME_WEIGHT, FACT_WEIGHT = 1.2, 1.5

_MAX_TERMS = 40

_NUMBER_WORDS = dict(enumerate("dua tiga empat lima enam tujuh delapan sembilan sepuluh sebelas".split(), 2))  # noqa: SIM905
_FIGURE = re.compile(r"(?:rp|usd)?(\d[\d.,]*)[a-z]{0,2}")
_YEAR = re.compile(r"(?:19|20)\d\d")
# A headline may promise a fact without stating it. These are its words, and what the answer has.
_PROMISES = {
    "segini berapa harga harganya gaji biaya biayanya kekayaan besaran": (
        r"(?:Rp|USD|\$|€)\.? ?\d|\d (?:ribu|juta|miliar|triliun|persen|unit)"
    ),
    "alasan alasannya penyebab penyebabnya kenapa mengapa pemicu pemicunya motif": (
        r" (?:karena|lantaran|akibat|disebabkan|dipicu) (?!itu)|^(?:Pasalnya|Sebab|Alasannya|Karena (?!itu))"
    ),
    "kapan jadwal jadwalnya tanggal tanggalnya": (
        r"pukul \d|\d (?:Jan|Feb|Mar|Apr|Mei|Ju[nl]i|Agu|Sep|Okt|Nov|Des)"
    ),
    "daftar daftarnya deretan saja": (
        r" (?:yakni|yaitu|antara lain|antaranya|meliputi|adalah|seperti)\b[^,]{1,80},[^,]{1,80},"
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

    def __init__(self, sentences: Sequence[Sentence], bags: Sequence[set[str]], title: Sentence) -> None:
        words: list[tuple[float, list[bool]]] = []
        facts: list[tuple[float, list[bool]]] = []
        terms = dict.fromkeys(title.stems[:_MAX_TERMS])
        for term in terms:
            if (figure := _FIGURE.fullmatch(term)) and not _YEAR.fullmatch(term):
                facts.append((FIGURE_GAIN, _sentences_with_figure(sentences, bags, title, figure)))
            elif True in (row := [term in bag for bag in bags]):
                words.append((NAME_WEIGHT if is_usually_capitalised(term.title()) else 1, row))
        promised = dict.fromkeys(_ANSWERS[token] for token in title.tokens if token in _ANSWERS)
        facts += [(ANSWER_GAIN, [bool(answer.search(one.text)) for one in sentences]) for answer in promised]
        unit = np.interp(len(terms), WORD_COUNTS, WORD_GAINS) / (sum(weight for weight, _ in words) or 1)
        gains = [unit * weight for weight, _ in words] + [max(gain, FACT_WEIGHT * unit) for gain, _ in facts]
        self._missing = np.array(gains, np.float64)
        self._has_term = np.array([row for _, row in words + facts], np.float64).reshape(-1, len(bags))
        on_topic = np.minimum(self._has_term.sum(0) / ENOUGH_TERMS, 1)
        self._discount = on_topic / (1 + np.arange(len(bags)) / HALF_GAIN_AT)

    def gains(self) -> Vector:
        """For each sentence, the gain from the terms that it would newly cover."""
        gains: Vector = self._missing @ self._has_term * self._discount
        return gains

    def cover(self, index: int) -> None:
        self._missing *= 1 - self._has_term[:, index]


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
