"""The styles of a Word report. All formatting is here, so that editing a style restyles the report."""

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt, RGBColor

from workers.reports.charts import WIDTH
from workers.reports.style import ACCENT, INK, MUTED, PANEL, RULE, TONE_INKS

_LOCALES = {"id": "id-ID", "en": "en-GB"}
# Name: size, colour, bold, space before, space after
_PARAGRAPHS = {
    "Normal": (10.5, INK, False, 4, 3),
    "Title": (19, ACCENT, True, 0, 2),
    "Subtitle": (11.5, MUTED, False, 0, 6),
    "Heading 1": (14, ACCENT, True, 16, 5),
    "Heading 2": (11, INK, True, 8, 0),
    "Quote": (10.5, INK, False, 1, 1),
    "Footer": (8, MUTED, False, 0, 0),
    "Note": (9, MUTED, False, 2, 2),
    "Details": (9, MUTED, False, 0, 1),
    "Quote Source": (9, MUTED, False, 0, 2),
    "Chart": (10.5, INK, False, 6, 4),
    "Key Figure": (20, ACCENT, True, 0, 0),
    "Key Label": (9, MUTED, False, 0, 0),
    "Table Text": (9, INK, False, 0, 0),
    "Table Number": (9, INK, False, 0, 0),
    "Table Heading": (9, "#ffffff", True, 0, 0),
    "Table Number Heading": (9, "#ffffff", True, 0, 0),
}


def add_styles(word: Document, language: str) -> None:
    styles = word.styles
    for name, (size, colour, bold, before, after) in _PARAGRAPHS.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style = styles[name]
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:tabs | w:pPr/w:numPr"):
            inherited.getparent().remove(inherited)
        font, layout = style.font, style.paragraph_format
        font.name, font.size, font.bold, font.color.rgb = "Calibri", Pt(size), bold, _rgb(colour)
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1.05
        if name.startswith("Key"):
            layout.alignment = WD_ALIGN_PARAGRAPH.CENTER
        elif name.startswith("Table Number"):
            layout.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        elif name.startswith("Quote"):
            layout.left_indent = Pt(12)
    styles["Details"].paragraph_format.keep_with_next = True
    styles["Footer"].paragraph_format.tab_stops.add_tab_stop(Pt(WIDTH), WD_TAB_ALIGNMENT.RIGHT)
    for name, colour in {
        "Hyperlink": ACCENT,
        **{tone.title(): ink for tone, ink in TONE_INKS.items()},
    }.items():
        styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font.color.rgb = _rgb(colour)
    for setting in styles.element.xpath("w:docDefaults//w:lang"):
        setting.set(qn("w:val"), _LOCALES[language])

    heading_row = f'<w:tblStylePr w:type="firstRow">{_shading(ACCENT)}</w:tblStylePr>'
    for table_style in (
        _table_style("Report Table", {"bottom": (4, RULE), "insideH": (4, RULE)}, 40, 80, heading_row),
        _table_style("Key Figures", {"insideV": (24, "#ffffff")}, 120, 60, _shading(PANEL)),
        _table_style("Masthead", {"bottom": (12, ACCENT)}, 0, 0),
    ):
        styles.element.append(parse_xml(table_style))


def _table_style(
    name: str, borders: dict[str, tuple[int, str]], above: int, beside: int, more: str = ""
) -> str:
    """Borders are in eighths of a point and margins in twentieths. python-docx has no API for either."""
    lines = "".join(
        f'<w:{side} w:val="single" w:sz="{size}" w:color="{colour[1:]}"/>'
        for side, (size, colour) in borders.items()
    )
    margins = {"top": above, "left": beside, "bottom": above, "right": beside}
    padding = "".join(f'<w:{side} w:w="{width}" w:type="dxa"/>' for side, width in margins.items())
    return (
        f'<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="{name.replace(" ", "")}">'
        f'<w:name w:val="{name}"/><w:basedOn w:val="TableNormal"/>'
        f"<w:tblPr><w:tblBorders>{lines}</w:tblBorders><w:tblCellMar>{padding}</w:tblCellMar></w:tblPr>"
        f"{more}</w:style>"
    )


def _shading(colour: str) -> str:
    return f'<w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{colour[1:]}"/></w:tcPr>'


def _rgb(colour: str) -> RGBColor:
    return RGBColor.from_string(colour[1:].upper())
