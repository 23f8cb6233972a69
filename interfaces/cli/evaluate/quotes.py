"""`ringkas evaluate quotes`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.charts import ChartOption, save_bar_chart
from interfaces.cli.evaluate.marked import compare_rows
from interfaces.cli.inputs import EncodingOption, MapOption, parse_mapping
from interfaces.cli.output import Format, FormatOption, print_json, print_table
from ringkas.errors import InputError

if TYPE_CHECKING:
    from ringkas.evaluation.quotes import MarkedQuote


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Rows of text and its marked quotes.")],
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    format: FormatOption = Format.TEXT,
    chart: ChartOption = None,
) -> None:
    """Score the quotation finder on articles whose quotations and speakers are marked."""
    from ringkas.evaluation.quotes import score_quotes
    from ringkas.quotes.finder import find_quotes, quotes_version

    headers = ("quotes", "quotations", "kutipan")
    pairs, skipped = compare_rows(file, headers, _read_quote, find_quotes, parse_mapping(mapping), encoding)
    scores = score_quotes(pairs)
    shares = {"Found": scores.found}
    if scores.with_speaker:
        shares |= {
            "Right full name": scores.right,
            "Right person, other name": scores.partial,
            "Wrong speaker": scores.wrong,
            "No speaker given": scores.unsure,
        }
    if format is Format.JSON:
        print_json({"rows": len(pairs), "skipped": skipped, "version": quotes_version(), **asdict(scores)})
    else:
        rows = [
            (name, share, scores.quotes if name == "Found" else scores.with_speaker)
            for name, share in shares.items()
        ]
        print_table(("Measure", "Share", "Of"), rows, f"Quotations in {len(pairs):,} rows")
    if chart:
        save_bar_chart(chart, "Quotations", {"Ringkas": shares})


def _read_quote(mark: object, text: str) -> "MarkedQuote":
    from ringkas.evaluation.quotes import MarkedQuote

    match mark:
        case {"text": str(said), "speaker": str(speaker)} | [str(said), str(speaker)]:
            return MarkedQuote(said, speaker.strip() or None)
        case {"text": str(said)} | [str(said), None] | str(said):
            return MarkedQuote(said)
    raise InputError(f'{str(mark)[:60]} is not a quotation such as {{"text": "...", "speaker": "..."}}')
