"""A report as a workbook: its text on the first sheet, and each section's whole table on its own."""

from datetime import date, datetime
from io import BytesIO
from math import ceil
from typing import Any

from xlsxwriter import Workbook

from workers.files.workbook_writing import write_text
from workers.reports.document import (
    Cell,
    KeyFigures,
    Link,
    Number,
    Paragraph,
    ReportDocument,
    Share,
    Table,
    ToneLabel,
)
from workers.reports.style import ACCENT, MUTED, TONE_INKS

_A4 = 9
_LONGEST_URL = 2079  # Excel's limit
_TEXT_WIDTHS = 34, 12, 60  # the first sheet's columns
_LINE_HEIGHT = 15
_MOST_LINES = 25  # a row has at most 409 points
_HEADER = {"bold": True, "font_color": "#ffffff", "bg_color": ACCENT}
_FORMATS: dict[str, dict[str, Any]] = {
    "text": {"text_wrap": True},
    "title": {"bold": True, "font_size": 18, "font_color": ACCENT},
    "subtitle": {"font_color": MUTED},
    "heading": {"bold": True, "font_size": 13, "font_color": ACCENT},
    "header": _HEADER,
    "number header": _HEADER | {"align": "center"},
    "link": {"font_color": ACCENT, "underline": 1, "text_wrap": True},
    "number": {"num_format": "#,##0", "align": "center"},
    "share": {"num_format": "0%", "align": "center"},
    "day": {"num_format": "dd/mm/yyyy", "align": "left"},
    "moment": {"num_format": "dd/mm/yyyy hh:mm", "align": "left"},
    **{tone: {"font_color": ink} for tone, ink in TONE_INKS.items()},
}


def write(document: ReportDocument) -> bytes:
    book = Workbook(file := BytesIO(), {"in_memory": True, "remove_timezone": True})
    book.set_properties({"title": document.title})
    # The quote prefix keeps a text from turning into a formula when somebody edits its cell.
    formats = {
        name: book.add_format({"valign": "top", "quote_prefix": "num_format" not in look} | look)
        for name, look in _FORMATS.items()
    }
    _write_front(_add_sheet(book, document.sections[0].title), document, formats)
    for section in document.sections:
        if section.sheet:
            _write_table(_add_sheet(book, section.title), section.sheet, formats)
    book.close()
    return file.getvalue()


def _add_sheet(book: Any, name: str) -> Any:
    sheet = book.add_worksheet(name)
    sheet.set_paper(_A4)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    return sheet


def _write_front(sheet: Any, document: ReportDocument, formats: dict[str, Any]) -> None:
    sheet.hide_gridlines(2)
    for column, width in enumerate(_TEXT_WIDTHS):
        sheet.set_column(column, column, width)
    sheet.set_row(0, 2 * _LINE_HEIGHT)
    write_text(sheet, 0, 0, document.title, formats["title"])
    write_text(sheet, 1, 0, document.subtitle, formats["subtitle"])
    row = 2
    for section in (one for one in document.sections if not one.sheet):
        write_text(sheet, row + 1, 0, section.title, formats["heading"])
        row += 2
        for block in section.blocks:
            if isinstance(block, KeyFigures):
                for figure in block.figures:
                    cells: list[Cell] = [figure.label, figure.number, " · ".join(figure.remarks)]
                    for column, cell in enumerate(cells):
                        _write_cell(sheet, row, column, cell, formats)
                    row += 1
            elif isinstance(block, Paragraph):
                sheet.merge_range(row, 0, row, len(_TEXT_WIDTHS) - 1, "", formats["text"])
                write_text(sheet, row, 0, block.text, formats["text"])
                sheet.set_row(row, _height(block.text, sum(_TEXT_WIDTHS)))
                row += 1


def _write_table(sheet: Any, table: Table, formats: dict[str, Any]) -> None:
    widths = [max(column.width, len(column.header) + 2) + 3 for column in table.columns]
    for position, column in enumerate(table.columns):
        sheet.set_column(position, position, widths[position])
        write_text(
            sheet, 0, position, column.header, formats["number header" if column.numeric else "header"]
        )
    for number, row in enumerate(table.rows, 1):
        sheet.set_row(number, max(map(_height, row, widths)))
        for position, cell in enumerate(row):
            _write_cell(sheet, number, position, cell, formats)
    sheet.freeze_panes(1, 0)
    sheet.repeat_rows(0)
    sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)


def _height(cell: Cell, width: float) -> float:
    """Not every program makes a row grow to fit its wrapped text."""
    text = cell if isinstance(cell, str) else cell.text if isinstance(cell, Link) else ""
    return _LINE_HEIGHT * min(_MOST_LINES, max(1, ceil(len(text) / width))) + 3


def _write_cell(sheet: Any, row: int, column: int, cell: Cell, formats: dict[str, Any]) -> None:
    match cell:
        case str():
            write_text(sheet, row, column, cell, formats["text"])
        case Number(value):
            sheet.write_number(row, column, value, formats["number"])
        case Share(share):
            sheet.write(row, column, share, formats["share"])
        case date():
            sheet.write_datetime(
                row, column, cell, formats["moment" if isinstance(cell, datetime) else "day"]
            )
        case ToneLabel(text, tone):
            write_text(sheet, row, column, text, formats[tone or "text"])
        case Link(text, url):
            if url and len(url) <= _LONGEST_URL:
                sheet.write_url(row, column, url, formats["link"])
            write_text(sheet, row, column, text, formats["link" if url else "text"])
