"""`ringkas evaluate entities`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.charts import ChartOption, save_bar_chart
from interfaces.cli.evaluate.marked import compare_rows
from interfaces.cli.inputs import EncodingOption, MapOption, parse_mapping
from interfaces.cli.output import Format, FormatOption, print_json, print_table
from ringkas.errors import InputError

_KINDS = {
    spelling: kind
    for kind, others in {
        "person": ("per", "orang"),
        "organization": ("org", "organisation", "organisasi"),
        "place": ("loc", "location", "tempat", "lokasi"),
    }.items()
    for spelling in (kind, *others)
}


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Rows of text and its marked entities.")],
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    format: FormatOption = Format.TEXT,
    chart: ChartOption = None,
) -> None:
    """Score the name finder on texts whose people, organizations and places are marked."""
    from ringkas.entities.finder import entities_version
    from ringkas.evaluation.entities import score_names

    headers = ("entities", "entitas", "names", "nama")
    pairs, skipped = compare_rows(file, headers, _read_name, _find, parse_mapping(mapping), encoding)
    scores = score_names(pairs)
    if format is Format.JSON:
        kinds = {kind: asdict(row) for kind, row in scores.items()}
        print_json({"rows": len(pairs), "skipped": skipped, "version": entities_version(), "kinds": kinds})
    else:
        rows = [(kind, *asdict(row).values()) for kind, row in scores.items()]
        print_table(
            ("Kind", "Precision", "Recall", "F1", "Marked", "Found"), rows, f"Names in {len(pairs):,} rows"
        )
    if chart:
        bars = {
            kind: {"Precision": row.precision, "Recall": row.recall, "F1": row.f1}
            for kind, row in scores.items()
        }
        save_bar_chart(chart, "Names", bars)


def _find(text: str, title: str | None) -> list[tuple[str, str]]:
    """The title helps to find the names of the text, but its own are not marked."""
    from ringkas.entities.entity import HEADLINE
    from ringkas.entities.finder import find_entities

    return [
        (mention.text, entity.kind)
        for entity in find_entities(text, title)
        for mention in entity.occurrences
        if mention.sentence != HEADLINE
    ]


def _read_name(mark: object, text: str) -> tuple[str, str]:
    match mark:
        case [int(start), int(end), str(kind)] if 0 <= start < end <= len(text):
            name = text[start:end]
        case [str(name), str(kind)] if name.strip():
            pass
        case _:
            raise InputError(
                f"{str(mark)[:60]} is neither [start, end, kind] within the text nor [name, kind]"
            )
    if kind.strip().lower() not in _KINDS:
        raise InputError(f"the kind {kind[:40]!r} is not person, organization or place")
    return name, _KINDS[kind.strip().lower()]
