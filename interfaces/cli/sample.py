"""`ringkas sample`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.datasets import StoredOption, check_source, open_store, reading, refuse_overwriting
from interfaces.cli.filters import with_filters
from interfaces.cli.inputs import EncodingOption, MapOption, listed, parse_mapping
from interfaces.cli.output import print_table, say, warn
from ringkas.errors import InputError
from ringkas.messages import counted
from storage.filters import Filters
from workers.files.formats import DateOrder, format_of

if TYPE_CHECKING:
    from workers.experiments.samples import Sampled
    from workers.files.layout import TableLayout

_CLASSES_SHOWN = 30


@with_filters
def command(
    filters: Filters,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The sample: .csv, .xlsx or .jsonl.")
    ],
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="Articles, in any format of `import`.")
    ] = None,
    size: Annotated[
        int | None, typer.Option(min=1, help="How many articles in all. Default: as many as there can be.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed draws the same sample.")] = 0,
    balance: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Equally many of each label, section, source or other column."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="A,B,...", help="With --balance: only these values.")
    ] = None,
    min_words: Annotated[int | None, typer.Option(min=1, help="Only articles at least this long.")] = None,
    max_words: Annotated[int | None, typer.Option(min=1, help="Only articles at most this long.")] = None,
    test: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Set part of the sample aside here, keeping each story on one side."
        ),
    ] = None,
    test_share: Annotated[float | None, typer.Option(help="That part's share. Default: 0.2.")] = None,
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    date_order: Annotated[
        DateOrder | None, typer.Option(help="How to read dates such as 03/04/2025.")
    ] = None,
    stored: StoredOption = False,
) -> None:
    """Draw a seeded random or balanced sample of articles, and split it into train and test sets."""
    from workers.experiments.datasets import from_file
    from workers.experiments.samples import SampleDesign, draw_sample, save_sample

    check_source(file, stored, filters, mapping)
    refuse_overwriting([file], [output, test])
    for path in filter(None, (output, test)):
        format_of(path)
    if only and not balance:
        raise InputError("--only chooses among the values of a column; name it with --balance")
    if test_share is not None and not (test and 0 < test_share < 1):
        raise InputError("--test-share takes a number between 0 and 1, such as 0.2, and needs --test FILE")
    share = (test_share or 0.2) if test else None
    design = SampleDesign(size, seed, balance, listed(only or ()), min_words, max_words, share)
    if file:
        dataset = from_file(
            file,
            parse_mapping(mapping),
            encoding,
            dated=True,
            date_order=date_order,
            on_table=_mention_date_order,
        )
    else:
        from workers.experiments.stored import analysed

        dataset = analysed(*open_store(filters))
    with reading(dataset, "Reading"):
        sample = draw_sample(dataset, design)
    save_sample(sample, output, test)
    if size and len(sample) < size:
        why = (
            "so that the classes are equal"
            if len({one.class_name for one in sample}) > 1 and balance
            else "as no more fit"
        )
        warn(f"The sample has {len(sample):,} articles, not {size:,}, {why}.")
    _print_counts(sample, balance or "label", {False: output, True: test} if test else {False: output})
    say(f"Drew {counted(len(sample))} of {dataset.used:,} with seed {seed} (input digest {dataset.digest}).")


def _mention_date_order(layout: "TableLayout") -> None:
    if example := layout.assumed_day_first:
        warn(f"Dates such as {example!r} were read day first. If that is wrong, add --date-order month-first")


def _print_counts(sample: Sequence["Sampled"], column: str, files: dict[bool, Path]) -> None:
    counts = Counter((one.class_name, one.test) for one in sample)
    names = sorted({name for name, _ in counts})
    shown = names if any(names) and len(names) <= _CLASSES_SHOWN else []
    rows = [(name or None, *(counts[name, side] for side in files)) for name in shown]
    totals = (sum(one.test is side for one in sample) for side in files)
    print_table((column if shown else "", *map(str, files.values())), [*rows, ("all", *totals)])
