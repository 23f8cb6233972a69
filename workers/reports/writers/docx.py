"""A report as an editable Word file, by python-docx."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import docx
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph as WordParagraph

from storage.database.connection import now
from workers.reports.charts import WIDTH, Chart
from workers.reports.document import (
    Block,
    Cell,
    Entry,
    KeyFigures,
    Link,
    Paragraph,
    ReportDocument,
    Table,
    ToneLabel,
    text_of,
)
from workers.reports.writers.chart_image import chart_png
from workers.reports.writers.docx_styles import add_styles

_LONGEST_PROPERTY = 255
_PARAGRAPH_STYLES = {"body": "Normal", "note": "Note", "subheading": "Heading 2"}


def write(document: ReportDocument) -> bytes:
    writer = _Writer(document)
    writer.set_up_pages()
    writer.add_masthead()
    for section in document.pages:
        writer.add_paragraph(section.title, "Heading 1")
        for block in section.blocks:
            writer.add_block(block)
    writer.word.save(file := BytesIO())
    return file.getvalue()


class _Writer:
    def __init__(self, document: ReportDocument) -> None:
        self.document = document
        self.word = docx.Document()
        add_styles(self.word, document.language.code)
        # python-docx looks a style up by scanning them all, which takes most of the time in a long table.
        self._style_ids = {style.name: style.style_id for style in self.word.styles}
        self._links = 0

    def set_up_pages(self) -> None:
        pages, properties = self.word.sections[0], self.word.core_properties
        pages.page_width, pages.page_height = Mm(210), Mm(297)
        pages.left_margin = pages.right_margin = Pt((Mm(210).pt - WIDTH) / 2)
        pages.top_margin, pages.bottom_margin, pages.footer_distance = Mm(18), Mm(20), Mm(10)
        footer = pages.footer.paragraphs[0]
        footer.add_run(f"{self.document.footer}\t")
        footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
        properties.title, properties.author = self.document.title[:_LONGEST_PROPERTY], "Ringkas"
        properties.comments, properties.created, properties.modified = "", now(), now()
        for mode in self.word.settings.element.xpath("w:compat/*[@w:name='compatibilityMode']"):
            mode.set(qn("w:val"), "15")  # or Word opens the file in Compatibility Mode

    def add_masthead(self) -> None:
        logo = self.document.logo
        room = logo.width + 16 if logo else 1
        titles, corner = self._new_table("Masthead", [WIDTH - room, room]).add_row().cells
        self._fill(titles.paragraphs[0], self.document.title, "Title")
        self._fill(titles.add_paragraph(), self.document.subtitle, "Subtitle")
        if logo:
            corner.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
            corner.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
            _add_picture(corner.paragraphs[0], logo.png, logo.width, "Logo")

    def add_paragraph(self, content: Cell, style: str) -> WordParagraph:
        return self._fill(self.word.add_paragraph(), content, style)

    def add_block(self, block: Block) -> None:
        match block:
            case Paragraph():
                self.add_paragraph(block.text, _PARAGRAPH_STYLES[block.style])
            case KeyFigures():
                self._add_key_figures(block)
            case Chart():
                _add_picture(self.add_paragraph("", "Chart"), chart_png(block), WIDTH, block.description)
            case Table():
                self._add_table(block)
            case Entry():
                self.add_paragraph(block.heading, "Heading 2")
                self.add_paragraph(block.details, "Details" if block.text else "Note")
                if block.text:
                    self.add_paragraph(block.text, "Quote" if block.quoted else "Normal")
                if block.source:
                    self.add_paragraph(block.source, "Quote Source")

    def _add_key_figures(self, block: KeyFigures) -> None:
        cells = self._new_table("Key Figures", [1] * len(block.figures)).add_row().cells
        for cell, figure in zip(cells, block.figures, strict=True):
            value = ToneLabel(text_of(figure.number, self.document.language), figure.tone)
            self._fill(cell.paragraphs[0], figure.label, "Key Label")
            self._fill(cell.add_paragraph(), value, "Key Figure")
            for remark in figure.remarks:
                self._fill(cell.add_paragraph(), remark, "Key Label")

    def _add_table(self, table: Table) -> None:
        added = self._new_table("Report Table", [column.width for column in table.columns])
        headings = ["Table Number Heading" if one.numeric else "Table Heading" for one in table.columns]
        styles = ["Table Number" if one.numeric else "Table Text" for one in table.columns]
        header: list[Cell] = [column.header for column in table.columns]
        for values in header, *table.rows:
            row = added.add_row()
            row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
            if values is header:
                row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
            for cell, value, style in zip(
                row._tr.tc_lst, values, headings if values is header else styles, strict=True
            ):
                self._fill(WordParagraph(cell.p_lst[0], added), value, style)

    def _new_table(self, style: str, widths: Sequence[float]) -> Any:
        table = self.word.add_table(0, len(widths), style)
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(WIDTH * width / sum(widths))
        return table

    def _fill(self, paragraph: WordParagraph, content: Cell, style: str) -> WordParagraph:
        paragraph._p.style = self._style_ids[style]
        run = paragraph._p.add_r()
        run.add_t(text_of(content, self.document.language))
        if isinstance(content, ToneLabel) and content.tone:
            run.style = self._style_ids[content.tone.title()]
        elif isinstance(content, Link) and content.url:
            self._links += 1
            key = f"link{self._links}"
            self.word.part.rels.add_relationship(
                RELATIONSHIP_TYPE.HYPERLINK, content.url, key, is_external=True
            )
            run.style = self._style_ids["Hyperlink"]
            link: Any = OxmlElement("w:hyperlink", {qn("r:id"): key})
            paragraph._p.append(link)
            link.append(run)
        return paragraph


def _add_picture(paragraph: WordParagraph, png: bytes, width: float, description: str) -> None:
    inline = paragraph.add_run().add_picture(BytesIO(png), Pt(width))._inline
    inline.docPr.set("descr", description)
    inline.attrib.update({"distL": "0", "distR": "0"})
