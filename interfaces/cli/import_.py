from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.inputs import EncodingOption, MapOption, parse_mapping
from interfaces.cli.output import Format, FormatOption, print_json, progress, say, warn

if TYPE_CHECKING:
    from workers.context import Context
    from workers.files.records import BadRow
    from workers.imports.records import ImportedArticle


def command(
    inputs: Annotated[list[str], typer.Argument(metavar="FILE|FOLDER|URL...", help="What to store.")],
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    source: Annotated[str | None, typer.Option(help="The source's name, for rows that give none.")] = None,
    analyse: Annotated[
        bool, typer.Option(help="Analyse here and now, or leave that to the pipeline.")
    ] = True,
    format: FormatOption = Format.TEXT,
) -> None:
    """Store and analyse articles from files, folders or links.

    Reads CSV, TSV, xlsx, JSON, JSON Lines (also gzipped), text and saved HTML. Importing twice adds nothing.
    Bad rows are listed while the good ones go in, and the exit code is then 1.
    """
    from workers.context import Context
    from workers.display.logs import set_up_logging
    from workers.files.records import BadRow
    from workers.imports.analysis import analyse_imports

    context = Context.open()
    set_up_logging(context.settings, quiet=True)
    readers = [_importer(context, name, parse_mapping(mapping), encoding, source) for name in inputs]
    counts = Counter(added=0, known=0)
    bad_rows = []
    with progress("Importing") as advance:
        for outcome in (outcome for reader in readers for outcome in reader):
            if isinstance(outcome, BadRow):
                bad_rows.append(outcome)
                warn(f"Left out: {outcome}")
            else:
                counts["added" if outcome.new else "known"] += 1
            advance(1)
    parked = 0
    if analyse:
        with progress("Analysing", counts["added"] or None) as advance:
            parked = analyse_imports(context, advance)
    if format is Format.JSON:
        print_json({**counts, "parked": parked, "bad_rows": bad_rows})
    else:
        say(f"{counts['added']:,} added, {counts['known']:,} already stored, {len(bad_rows):,} left out.")
        if parked:
            warn(f"{parked:,} could not be analysed; see `ringkas retry --list`.")
    if bad_rows or parked:
        raise typer.Exit(1 if counts.total() or parked else 2)


def _importer(
    context: "Context", name: str, mapping: dict[str, str], encoding: str, source: str | None
) -> Iterator["ImportedArticle | BadRow"]:
    """A wrong path or mapping is refused here, before anything is stored."""
    if name.lower().startswith(("http://", "https://")):
        from workers.imports.links import import_link

        return import_link(context, name)
    from storage.filters import time_zone
    from workers.files.reading import read_records
    from workers.imports.records import import_records

    zone = time_zone(context.settings.timezone)
    return import_records(
        context, read_records(Path(name), mapping=mapping, zone=zone, encoding=encoding), source
    )
