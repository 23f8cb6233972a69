from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.file_notes import print_bad_rows, print_layouts
from interfaces.cli.inputs import EncodingOption, MapOption, ProcessesOption, parse_mapping
from interfaces.cli.output import Format, FormatOption, print_json, progress, say, warn
from ringkas.errors import InputError
from workers.files.formats import DateOrder

if TYPE_CHECKING:
    from workers.files.layout import TableLayout
    from workers.files.records import BadRow, Record
    from workers.imports.records import ImportedArticle


@dataclass
class _Totals:
    counts: Counter[str] = field(default_factory=Counter)
    bad_rows: list["BadRow"] = field(default_factory=list)
    unread_tones: list["BadRow"] = field(default_factory=list)
    tables: list["TableLayout"] = field(default_factory=list)


def command(
    inputs: Annotated[list[str], typer.Argument(metavar="FILE|FOLDER|URL...", help="What to store.")],
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    date_order: Annotated[
        DateOrder | None,
        typer.Option(help="How to read 04/12/2023. Default: as the file's other dates show."),
    ] = None,
    source: Annotated[str | None, typer.Option(help="The source's name, for rows that give none.")] = None,
    analyse: Annotated[
        bool, typer.Option(help="Analyse here and now, or leave that to the pipeline.")
    ] = True,
    processes: ProcessesOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show how the files would be read. Store nothing.")
    ] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Store and analyse articles from files, folders or links.

    Reads CSV, TSV, xlsx, JSON, JSON Lines (also gzipped), text and saved HTML. Importing a file again adds
    nothing, and mends its articles if the options changed. Bad rows are listed while the good ones go in, and
    the exit code is then 1.
    """
    from storage.filters import time_zone
    from workers.context import Context
    from workers.display.logs import set_up_logging
    from workers.files.reading import read_records
    from workers.imports.analysis import analyse_imports
    from workers.imports.records import import_records
    from workers.settings.loading import load_settings

    settings, totals, parked = load_settings(), _Totals(), 0
    links = [name for name in inputs if name.lower().startswith(("http://", "https://"))]
    if dry_run and links:
        raise InputError("--dry-run is for files; `ringkas summarize URL` reads a link without storing it")
    # A list, so that a wrong path or mapping is refused before anything is stored.
    readers = [
        read_records(
            Path(name),
            mapping=parse_mapping(mapping),
            zone=time_zone(settings.timezone),
            encoding=encoding,
            date_order=date_order,
            on_table=totals.tables.append,
        )
        for name in inputs
        if name not in links
    ]
    if dry_run:
        _count(chain(*readers), totals)
    else:
        context = Context.open(settings)
        set_up_logging(settings, quiet=True)
        _count(import_records(context, chain(*readers), source), totals)
        if links:
            from workers.imports.links import import_link

            _count((import_link(context, link) for link in links), totals)
    print_layouts(totals.tables)
    print_bad_rows(totals.bad_rows)
    print_bad_rows(totals.unread_tones, "Stored without its tone")
    if analyse and not dry_run:
        with progress("Analysing", totals.counts["added"] or None) as advance:
            parked = analyse_imports(context, advance, processes)
    if format is Format.JSON:
        names = ("readable", "undated") if dry_run else ("added", "known", "mended", "undated")
        counts = {name: totals.counts[name] for name in names}
        print_json({**counts, "parked": parked, "bad_rows": totals.bad_rows, "tables": totals.tables})
    else:
        _print_totals(totals, parked, dry_run)
    if totals.bad_rows or parked:
        raise typer.Exit(1 if totals.counts.total() or parked else 2)


def _count(outcomes: Iterable["Record | ImportedArticle | BadRow"], totals: _Totals) -> None:
    from workers.files.records import BadRow, Record

    with progress("Importing") as advance:
        for outcome in outcomes:
            if isinstance(outcome, BadRow):
                totals.bad_rows.append(outcome)
            elif isinstance(outcome, Record):
                totals.counts.update(readable=1, undated=not outcome.published_at)
            else:
                new, undated = outcome.new, not outcome.published_at
                totals.counts.update(added=new, known=not new, mended=outcome.mended, undated=undated)
                if outcome.unread_tone:
                    totals.unread_tones.append(outcome.unread_tone)
            advance(1)


def _print_totals(totals: _Totals, parked: int, dry_run: bool) -> None:
    counts = totals.counts
    rows = sum(bad.row is not None for bad in totals.bad_rows)
    if dry_run:
        summary = f"Dry run, nothing stored: {counts['readable']:,} readable"
    else:
        summary = f"{counts['added']:,} added, {counts['known']:,} already stored"
        summary += f" ({counts['mended']:,} of them mended)" if counts["mended"] else ""
    say(f"{summary}, {rows:,} left out.")
    if unread := len(totals.bad_rows) - rows:
        say(f"Files or links not read, or not to their end: {unread:,}. What they lost is not counted above.")
    if counts["undated"]:
        say(f"{counts['undated']:,} undated: search finds them, but digests and reports leave them out.")
    if parked:
        warn(f"{parked:,} could not be analysed; see `ringkas retry --list`.")
