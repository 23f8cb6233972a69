"""A report as an A4 PDF, by ReportLab."""

import threading
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from reportlab import platypus
from reportlab.graphics import shapes
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from ringkas.messages.language import Language
from workers.reports import charts
from workers.reports.charts import WIDTH, Box, Chart, Label, Line
from workers.reports.document import (
    Block,
    Cell,
    Entry,
    KeyFigures,
    Link,
    Number,
    Paragraph,
    ReportDocument,
    Share,
    Table,
    ToneLabel,
    text_of,
)
from workers.reports.style import ACCENT, INK, MUTED, PANEL, RULE, TONE_INKS
from workers.reports.writers import pdf_text as text
from workers.reports.writers.pdf_text import BOLD, REGULAR, paragraph, printable, style

_MARGIN = (A4[0] - WIDTH) / 2
_FRAME_PADDING = 6  # ReportLab's, inside the margins
_ROOM_FOR_HEADING = 140  # with the start of what follows it
_ALL = (0, 0), (-1, -1)
_CELL = style(9)
_TONE_CELLS = {tone: style(9, colour=ink) for tone, ink in TONE_INKS.items()}
_ONE_AT_A_TIME = threading.Lock()  # ReportLab's fonts are global, and embedding one moves its file position


def write(document: ReportDocument) -> bytes:
    def footer(canvas: Canvas, _: object) -> None:
        canvas.setFont(REGULAR, 8)
        canvas.setFillColor(MUTED)
        canvas.drawString(_MARGIN, 30, printable(document.footer))
        canvas.drawRightString(_MARGIN + WIDTH, 30, str(canvas.getPageNumber()))

    flow = [_masthead(document)]
    for section in document.pages:
        # Tables may be pages long, so a heading asks for room instead of being kept with what follows.
        first = section.blocks[0]
        flow.append(
            platypus.CondPageBreak(first.height + 50 if isinstance(first, Chart) else _ROOM_FOR_HEADING)
        )
        flow.append(paragraph(section.title, text.HEADING))
        for block in section.blocks:
            if isinstance(block, Paragraph) and block.style == "subheading":
                flow.append(platypus.CondPageBreak(_ROOM_FOR_HEADING))
            flow.append(_flowable(block, document.language))
    pages = platypus.SimpleDocTemplate(
        file := BytesIO(),
        pagesize=A4,
        leftMargin=_MARGIN - _FRAME_PADDING,
        rightMargin=_MARGIN - _FRAME_PADDING,
        topMargin=44,
        bottomMargin=48,
        title=document.title,
        subject=document.subtitle,
        author="",
        creator="Ringkas",
        lang=document.language.code,
        initialFontName=REGULAR,
    )
    with _ONE_AT_A_TIME:
        pages.build(flow, onFirstPage=footer, onLaterPages=footer)
    return file.getvalue()


def _masthead(document: ReportDocument) -> platypus.Flowable:
    titles = [paragraph(document.title, text.TITLE), paragraph(document.subtitle, text.SUBTITLE)]
    logo = document.logo
    image = platypus.Image(BytesIO(logo.png), logo.width, logo.height) if logo else ""
    room = logo.width + 16 if logo else 1
    commands: list[Any] = [
        *((side, *_ALL, 0) for side in ("LEFTPADDING", "RIGHTPADDING")),
        ("BOTTOMPADDING", *_ALL, 9),
        ("VALIGN", *_ALL, "MIDDLE"),
        ("ALIGN", *_ALL, "RIGHT"),
        ("LINEBELOW", *_ALL, 1.5, ACCENT),
    ]
    return platypus.Table([[titles, image]], [WIDTH - room, room], style=commands)


def _flowable(block: Block, language: Language) -> platypus.Flowable:
    match block:
        case Paragraph():
            return paragraph(block.text, text.PARAGRAPHS[block.style])
        case KeyFigures():
            return _key_figures(block, language)
        case Chart():
            return _drawing(block)
        case Table():
            return _table(block, language)
        case Entry():
            return platypus.KeepTogether(list(_entry(block)))


def _entry(entry: Entry) -> Iterator[platypus.Flowable]:
    yield paragraph(entry.heading, text.ENTRY)
    yield paragraph(entry.details, text.NOTE)
    if entry.text:
        yield paragraph(entry.text, text.QUOTE if entry.quoted else text.BODY)
    if entry.source:
        yield paragraph(entry.source, text.SOURCE)


def _key_figures(block: KeyFigures, language: Language) -> platypus.Flowable:
    small = style(8.5, colour=MUTED, alignment=TA_CENTER)
    cells = [
        [
            paragraph(one.label, small),
            paragraph(
                text_of(one.number, language),
                style(20, BOLD, TONE_INKS.get(one.tone or "", ACCENT), alignment=TA_CENTER),
            ),
            *(paragraph(remark, small) for remark in one.remarks),
        ]
        for one in block.figures
    ]
    commands: list[Any] = [
        *((side, *_ALL, 7) for side in ("TOPPADDING", "BOTTOMPADDING")),
        ("BACKGROUND", *_ALL, PANEL),
        ("INNERGRID", *_ALL, 4, "#ffffff"),
        ("VALIGN", *_ALL, "TOP"),
    ]
    return platypus.Table([cells], WIDTH / len(cells), style=commands, spaceBefore=4, spaceAfter=8)


def _table(table: Table, language: Language) -> platypus.Flowable:
    def content(cell: Cell) -> str | platypus.Flowable:
        if isinstance(cell, Number | Share):  # needs no wrapping, which is slow
            return text_of(cell, language)
        look = _TONE_CELLS.get(cell.tone or "", _CELL) if isinstance(cell, ToneLabel) else _CELL
        return paragraph(cell if isinstance(cell, Link) else text_of(cell, language), look)

    header = [
        paragraph(one.header, style(9, BOLD, "#ffffff", alignment=TA_RIGHT if one.numeric else TA_LEFT))
        for one in table.columns
    ]
    scale = WIDTH / sum(column.width for column in table.columns)
    commands: list[Any] = [
        *((side, *_ALL, 2.5) for side in ("TOPPADDING", "BOTTOMPADDING")),
        *((side, *_ALL, 4) for side in ("LEFTPADDING", "RIGHTPADDING")),
        ("FONT", *_ALL, REGULAR, 9, _CELL.leading),
        ("TEXTCOLOR", *_ALL, INK),
        ("ALIGN", *_ALL, "RIGHT"),
        ("VALIGN", *_ALL, "TOP"),
        ("BACKGROUND", (0, 0), (-1, 0), ACCENT),
        ("LINEBELOW", (0, 1), (-1, -1), 0.5, RULE),
    ]
    return platypus.LongTable(
        [header, *([content(cell) for cell in row] for row in table.rows)],
        [column.width * scale for column in table.columns],
        style=commands,
        repeatRows=1,
        rowSplitRange=(3, -1),  # a table starts with at least two rows under its header
        spaceBefore=5,
        spaceAfter=6,
    )


def _drawing(chart: Chart) -> platypus.Flowable:
    drawing, top = shapes.Drawing(WIDTH, chart.height + 6), chart.height
    for shape in chart.shapes:
        match shape:
            case Box(x, y, width, height, colour):
                fill: dict[str, Any] = {"fillColor": HexColor(colour), "strokeColor": None}
                drawing.add(shapes.Rect(x, top - y - height, width, height, **fill))
            case Line(points, colour, thickness):
                flat = [value for x, y in points for value in (x, top - y)]
                drawing.add(shapes.PolyLine(flat, strokeColor=HexColor(colour), strokeWidth=thickness))
            case Label(x, y, label, anchor):
                look: dict[str, Any] = {
                    "fontName": REGULAR,
                    "fontSize": charts.FONT_SIZE,
                    "textAnchor": anchor,
                }
                drawing.add(shapes.String(x, top - y, printable(label), fillColor=HexColor(INK), **look))
    return drawing
