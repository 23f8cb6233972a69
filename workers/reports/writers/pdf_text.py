"""The fonts, paragraph styles and inline markup of a PDF."""

import unicodedata
from html import escape
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from workers.reports.document import Link
from workers.reports.style import ACCENT, INK, MUTED, font_file

REGULAR, BOLD = "Regular", "Semibold"
_FONTS = [TTFont(weight, font_file(weight)) for weight in (REGULAR, BOLD)]
for _font in _FONTS:
    registerFont(_font)
_GLYPHS = frozenset.intersection(*(frozenset(map(chr, font.face.charToGlyph)) for font in _FONTS))


def style(size: float, font: str = REGULAR, colour: str = INK, **others: Any) -> ParagraphStyle:
    return ParagraphStyle(
        "", fontName=font, fontSize=size, leading=size * 1.35, textColor=HexColor(colour), **others
    )


TITLE = style(18, BOLD, ACCENT, spaceAfter=3)
SUBTITLE = style(11, colour=MUTED)
HEADING = style(13.5, BOLD, ACCENT, spaceBefore=16, spaceAfter=5)
ENTRY = style(10.5, BOLD, spaceBefore=7)
BODY = style(10, spaceBefore=2, spaceAfter=5)
QUOTE = style(10, leftIndent=12, spaceBefore=2, spaceAfter=1)
NOTE = style(8.5, colour=MUTED, spaceBefore=1, spaceAfter=1)
SOURCE = style(8.5, colour=MUTED, leftIndent=12)
PARAGRAPHS = {"body": BODY, "note": NOTE, "subheading": ENTRY}


def paragraph(content: str | Link, look: ParagraphStyle) -> Paragraph:
    link = content if isinstance(content, Link) else Link(content, None)
    markup = escape(printable(link.text))
    return Paragraph(
        f'<a href="{escape(link.url)}" color="{ACCENT}">{markup}</a>' if link.url else markup, look
    )


def printable(text: str) -> str:
    """The text in the characters that the font has."""
    return text if _GLYPHS.issuperset(text) else "".join(map(_nearest, text))


def _nearest(character: str) -> str:
    """A letter loses its accent or styling if it must. Other scripts become `?`, and emoji are left out."""
    if character in _GLYPHS:
        return character
    plain = "".join(filter(_GLYPHS.__contains__, unicodedata.normalize("NFKD", character)))
    return plain or ("?" if character.isalnum() else "-" if unicodedata.category(character) == "Pd" else "")
