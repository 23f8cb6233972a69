"""The experiment of `ringkas evaluate stems`: stemmers on words whose roots are known."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from ringkas.errors import InputError
from ringkas.evaluation.stems import GoldStem, score_stemmer
from ringkas.evaluation.variants import Variant
from ringkas.text.stemming import STEMMERS
from ringkas.text.tokens import fold
from workers.experiments.results import Results, versions, versions_table
from workers.experiments.tables import ResultTable
from workers.files.headers import Schema
from workers.files.reading import read_rows
from workers.files.records import BadRow, Row

_HEADERS = {
    "word": ("words", "kata", "kata berimbuhan", "kata asli", "bentuk", "form", "token", "term"),
    "root": ("roots", "kata dasar", "dasar", "akar", "akar kata", "stem", "lemma", "lema"),
    "count": ("counts", "jumlah", "frekuensi", "frequency", "freq"),
}
_COLUMNS = ("Method", "By type", "By token", "Words", "Stems", "Words per class", "Index compression")
_CHARTED = {
    "Accuracy by type": "type_accuracy",
    "Accuracy by token": "token_accuracy",
    "Index compression": "index_compression",
}
# A count is whole, so a separator before three digits groups thousands in either language.
_COUNT = re.compile(r"([0-9]{1,3}(?:[.,'\s][0-9]{3}){1,4}|[0-9]{1,15})(?:[.,]0{1,2})?")


def read_gold(file: Path, mapping: Mapping[str, str], encoding: str) -> tuple[list[GoldStem], list[BadRow]]:
    """The usable rows, and those that were left out."""
    schema = Schema(_HEADERS, ("word", "root"), mapping, headerless=tuple(_HEADERS))
    gold, skipped = [], []
    for row in read_rows(file, schema, encoding=encoding):
        found = row if isinstance(row, BadRow) else _gold_stem(row)
        if isinstance(found, GoldStem):
            gold.append(found)
        elif found.row is None:
            raise InputError(str(found))
        else:
            skipped.append(found)
    return gold, skipped


def _gold_stem(row: Row) -> GoldStem | BadRow:
    cells = (row.fields.get(field) for field in _HEADERS)
    word, root, count = ("" if cell is None else fold(str(cell)).strip().rstrip(".") for cell in cells)
    if not (word and root):
        return row.refused("a row needs a word and its root")
    if not (number := _COUNT.fullmatch(count or "1")):
        return row.refused(f"the count {count[:40]!r} is not a whole number")
    return GoldStem(word, root, int(re.sub(r"\D", "", number[1])))


def run_stems(
    source: str, gold: Sequence[GoldStem], skipped: int, names: Sequence[str], command: str
) -> Results:
    scores = {name: asdict(score_stemmer(STEMMERS[name], gold)) for name in names}
    reproduce = versions({"input": source, "rows": len(gold), "command": command})
    title = f"Stemming accuracy and strength on {len(gold):,} rows"
    words = [(one.word, one.root, one.count, *(STEMMERS[name](one.word) for name in names)) for one in gold]
    tables = [
        ResultTable("scores", title, _COLUMNS, [(name, *values.values()) for name, values in scores.items()]),
        ResultTable("words", "Each word's stems", ("word", "root", "count", *names), words, appendix=True),
        versions_table(reproduce),
    ]
    return Results(
        {"rows": len(gold), "skipped": skipped, "methods": scores, "versions": reproduce},
        tables,
        {name: Variant(name) for name in names},
        {name: {label: row[key] for label, key in _CHARTED.items()} for name, row in scores.items()},
        "",
    )
