"""Reading a file or a folder of them, row by row."""

import os
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from ringkas.errors import InputError
from ringkas.text.dates import WIB
from workers.files.article_headers import ArticleSchema
from workers.files.articles import check_text_column, to_record
from workers.files.date_order import DATE_FIELDS, DateReader
from workers.files.delimited import is_table, read_delimited
from workers.files.documents import PAGE_KINDS, read_document
from workers.files.formats import DateOrder
from workers.files.headers import Schema, quoted
from workers.files.json_files import read_json, read_json_lines
from workers.files.layout import TableLayout
from workers.files.records import BadRow, Record, Row
from workers.files.streams import UTF8, check_encoding, kind_of, name_of, open_bytes

T = TypeVar("T")


def _read_workbook(path: Path, schema: Schema, encoding: str) -> Iterator[Row | BadRow]:
    from workers.files.workbooks import read_workbook

    return read_workbook(path, schema)


TABLE_READERS = {
    **dict.fromkeys(("csv", "tsv", "tab"), read_delimited),
    **dict.fromkeys(("xlsx", "xlsm"), _read_workbook),
    **dict.fromkeys(("jsonl", "ndjson"), read_json_lines),
    "json": read_json,
}
_TEXT_KINDS = ("txt", "text", "md")
_OFFICE_KINDS = ("pdf", "doc", "docx", "odt", "rtf", "xls", "ods")
_UNKNOWN_KIND = "not a kind of file that can be read; save it as csv, tsv, xlsx, json, jsonl, txt or html"
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
_NO_DATES = dict.fromkeys(DATE_FIELDS, "")


def read_records(
    path: Path,
    *,
    mapping: Mapping[str, str] | None = None,
    zone: tzinfo = WIB,
    encoding: str = UTF8,
    date_order: DateOrder | None = None,
    on_table: Callable[[TableLayout], None] = lambda layout: None,
    reserved: Sequence[str] = (),
) -> Iterator[Record | BadRow]:
    """The articles in a file or folder, and what was left out. `mapping` is from field to the file's header.

    Raises InputError at once for a path, mapping or encoding that does not exist. Anything that is wrong
    inside a file comes out as a BadRow. `on_table` is told how each table was understood. The `reserved`
    columns are never read as a field.
    """
    schema = ArticleSchema(mapping, reserved)

    def records(file: Path) -> Iterator[Record | BadRow]:
        kind = kind_of(file)
        if kind in _TEXT_KINDS and file.is_file() and is_table(file, schema, encoding):
            kind = "tsv"
        if kind in _TEXT_KINDS + PAGE_KINDS:
            yield from _document(file, encoding)
            return
        if kind not in TABLE_READERS:
            raise InputError(_UNKNOWN_KIND)
        rows = partial(TABLE_READERS[kind], file, schema, encoding)
        dates = DateReader(date_order, lambda: _readable(rows()) if file.is_file() else ())
        layout = TableLayout(name_of(file))
        try:
            yield from _table_records(rows(), schema, zone, dates, layout)
        finally:
            layout.assumed_day_first = dates.assumed
            if layout.columns:
                on_table(layout)

    return _read_each(path, encoding, records)


def read_corpus(
    path: Path, mapping: Mapping[str, str], encoding: str, *, dated: bool = False, **options: Any
) -> Iterator[Record | BadRow]:
    """Articles to train or score on. A file must be readable to its end. Dates are read only if `dated`.

    `options` are those of `read_records`.
    """
    for found in read_records(
        path, mapping=mapping if dated else {**_NO_DATES, **mapping}, encoding=encoding, **options
    ):
        if isinstance(found, BadRow) and found.row is None and found.file == name_of(path):
            raise InputError(str(found))
        yield found


def read_rows(path: Path, schema: Schema, *, encoding: str = UTF8) -> Iterator[Row | BadRow]:
    """The rows of tables that are not articles, such as word lists. A text file is read as delimited."""
    readers = TABLE_READERS | dict.fromkeys(_TEXT_KINDS, read_delimited)

    def rows(file: Path) -> Iterator[Row | BadRow]:
        if kind_of(file) not in readers:
            raise InputError("not a table; save it as csv, tsv, xlsx, json or jsonl")
        return readers[kind_of(file)](file, schema, encoding)

    return _read_each(path, encoding, rows)


def read_one(path: Path, encoding: str = UTF8, title: str | None = None) -> Record:
    """The only article in a file. One whose name tells no other format, such as a pipe, is read as text."""
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises when a whole text is given as the name)
        raise InputError("there is no such file; give a file's name or a link, or pipe the text in")
    if path.is_dir():
        raise InputError("it is a folder; name one file, or store them all with `ringkas import`")
    if kind_of(path) in _OFFICE_KINDS:
        raise InputError(_UNKNOWN_KIND)
    if kind_of(path) in TABLE_READERS:
        found = list(islice(read_records(path, mapping=_NO_DATES, encoding=encoding), 2))
    else:
        found = list(_walk(path, lambda file: _document(file, encoding, title), frozenset()))
    if len(found) > 1:
        raise InputError(
            "it is a table of many articles; store and analyse them with `ringkas import`, "
            "or see their steps with `ringkas preprocess FILE --output steps.xlsx`"
        )
    if not found:
        raise InputError("there is no article in it")
    if isinstance(found[0], BadRow):
        raise InputError(found[0].cause)
    return found[0]


def _document(path: Path, encoding: str, title: str | None = None) -> Iterator[Record]:
    with open_bytes(path) as stream:
        yield read_document(name_of(path), stream, encoding, page=kind_of(path) in PAGE_KINDS, title=title)


def _table_records(
    rows: Iterator[Row | BadRow], schema: ArticleSchema, zone: tzinfo, dates: DateReader, layout: TableLayout
) -> Iterator[Record | BadRow]:
    for row in rows:
        if isinstance(row, BadRow):
            yield row
            continue
        layout.add(row)
        try:
            check_text_column(row, schema)
            yield to_record(dates.day_first(row), zone)
        except InputError as error:
            yield row.refused(error)
    # JSON has no header row in which a mistyped mapping would show at once.
    unseen = [header for field, header in schema.mapping.items() if field not in layout.columns.values()]
    if any(unseen) and (layout.columns or layout.unread):
        raise InputError(f"no row has {quoted(unseen)}; check --map")


def _readable(rows: Iterator[Row | BadRow]) -> Iterator[Row]:
    """For a look ahead. The main pass reports whatever is wrong."""
    with suppress(InputError, EOFError, zlib.error):
        yield from (row for row in rows if isinstance(row, Row))


def _read_each(path: Path, encoding: str, read: Callable[[Path], Iterator[T]]) -> Iterator[T | BadRow]:
    check_encoding(encoding)
    if not path.exists():
        raise InputError(f"there is no file or folder {path}")
    return _walk(path, read, frozenset())


def _walk(path: Path, read: Callable[[Path], Iterator[T]], above: frozenset[Path]) -> Iterator[T | BadRow]:
    try:
        if not path.is_dir():
            if above and not path.is_file():
                raise InputError("not a regular file")
            yield from read(path)
        elif (real := path.resolve()) not in above:
            entries = [entry for entry in sorted(path.iterdir()) if not _is_clutter(entry)]
            if not entries and not above:
                raise InputError("the folder has no files")
            for entry in entries:
                yield from _walk(entry, read, above | {real})
    except InputError as error:
        yield BadRow(name_of(path), None, str(error))
    except (EOFError, zlib.error):
        yield BadRow(
            name_of(path), None, "the compressed data is cut short or damaged; reading stopped there"
        )
    except OSError as error:
        yield BadRow(name_of(path), None, f"cannot be read: {error.strerror or error}")


def _is_clutter(entry: Path) -> bool:
    """Hidden files, Office's lock files, and the pictures and scripts that a browser saves beside a page."""
    if entry.name.startswith((".", "~$")) or entry.name.lower() in _CLUTTER:
        return True
    page = entry.name.removesuffix("_files")
    return page != entry.name and any((entry.parent / f"{page}.{kind}").exists() for kind in PAGE_KINDS)
