"""Writing an experiment's tables to files."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from ringkas.atomic import replacing
from workers.experiments.markup import to_latex, to_markdown
from workers.experiments.tables import ResultTable
from workers.files.writing import write_rows

_MARKUP = {"markdown": to_markdown, "latex": to_latex}


def write_tables(tables: Sequence[ResultTable], format: str, stream: BinaryIO) -> None:
    """As xlsx, a sheet for each table. CSV holds only one."""
    if format in _MARKUP:
        stream.write("\n".join(map(_MARKUP[format], tables)).encode(errors="replace"))
    elif format == "xlsx":
        from workers.files.workbook_writing import write_sheets

        write_sheets({table.name: table.as_data() for table in tables}, stream)
    else:
        (table,) = tables
        write_rows(table.as_objects(), table.as_data()[0], "csv", stream)


def save_tables(tables: Sequence[ResultTable], format: str, path: Path) -> list[Path]:
    """Returns the files written. In CSV, each table after the first goes beside it, as `NAME.TABLE.csv`."""
    files = {path: tables}
    if format == "csv":
        files = {path: tables[:1]} | {path.with_suffix(f".{table.name}.csv"): [table] for table in tables[1:]}
    for target, its_tables in files.items():
        with replacing(target) as partial, partial.open("wb") as stream:
            write_tables(its_tables, format, stream)
    return list(files)
