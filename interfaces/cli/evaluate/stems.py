"""`ringkas evaluate stems`."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.charts import ChartOption, save_bar_chart
from interfaces.cli.inputs import EncodingOption, MapOption, listed, parse_mapping
from interfaces.cli.output import Format, FormatOption, print_json, print_table, warn
from ringkas.errors import InputError

if TYPE_CHECKING:
    from ringkas.evaluation.stems import GoldStem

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


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A table of word, root and, optionally, count.")
    ],
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method", "-m", help="nazief-adriani, first-match, porter or none; repeatable. [default: all]"
        ),
    ] = None,
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    format: FormatOption = Format.TEXT,
    chart: ChartOption = None,
) -> None:
    """Score the stemmers on words whose roots are known."""
    from ringkas.evaluation.stems import score_stemmer
    from ringkas.text.stemming import STEMMERS

    names = listed(methods or ()) or list(STEMMERS)
    if unknown := names - STEMMERS.keys():
        raise InputError(f"There is no stemmer {min(unknown)!r}. Choose from {', '.join(STEMMERS)}.")
    gold, skipped = _read_gold(file, parse_mapping(mapping), encoding)
    scores = {name: asdict(score_stemmer(STEMMERS[name], gold)) for name in names}
    if format is Format.JSON:
        print_json({"rows": len(gold), "skipped": skipped, "methods": scores})
    else:
        rows = [(name, *values.values()) for name, values in scores.items()]
        print_table(_COLUMNS, rows, f"Stemming accuracy and strength on {len(gold):,} rows")
    if chart:
        bars = {name: {label: row[key] for label, key in _CHARTED.items()} for name, row in scores.items()}
        save_bar_chart(chart, "Stemming", bars)


def _read_gold(file: Path, mapping: dict[str, str], encoding: str) -> tuple[list["GoldStem"], int]:
    """The usable rows, and how many others were named in a warning and left out."""
    from ringkas.evaluation.stems import GoldStem
    from ringkas.text.tokens import fold
    from workers.files.headers import Schema
    from workers.files.reading import read_rows
    from workers.files.records import BadRow

    schema = Schema(_HEADERS, ("word", "root"), mapping, headerless=tuple(_HEADERS))
    gold, skipped = [], 0
    for row in read_rows(file, schema, encoding=encoding):
        if not isinstance(row, BadRow):
            cells = (row.fields.get(field) for field in _HEADERS)
            word, root, count = (
                "" if cell is None else fold(str(cell)).strip().rstrip(".") for cell in cells
            )
            number = _COUNT.fullmatch(count or "1")
            if word and root and number:
                gold.append(GoldStem(word, root, int(re.sub(r"\D", "", number[1]))))
                continue
            row = row.refused(
                f"the count {count[:40]!r} is not a whole number"
                if word and root
                else "a row needs a word and its root"
            )
        if row.row is None:
            raise InputError(str(row))
        warn(f"Left out {row}")
        skipped += 1
    return gold, skipped
