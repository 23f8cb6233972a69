"""A tolerant parser for malformed XML. No entity is ever expanded, and nothing is fetched."""

import re
from html import escape, unescape

from lxml import etree
from w3lib.encoding import html_to_unicode

Element = etree._Element

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Tribunnews calls its UTF-8 US-ASCII. A feed that truly is ASCII reads the same as either.
_CLAIMS_ASCII = re.compile(rb"""\A\s*<\?xml [^>]{0,40}encoding=["'](?:US-)?ASCII["']""", re.IGNORECASE)


def decode(data: bytes) -> str:
    """Decode by the byte order mark or XML declaration. An invalid byte becomes one replacement character."""
    return html_to_unicode(None, _CLAIMS_ASCII.sub(b'<?xml version="1.0" encoding="UTF-8"', data))[1]


def repair(text: str, names: str, entry: str) -> str:
    """Leave only elements whose names match the pattern `names`. Any other markup becomes text.

    libxml2 recovers from a bare `&` or a stray HTML tag by dropping what follows, which would corrupt links.
    A comment or CDATA section that is never closed ends with the element `entry` that it is in.
    """
    unclosed = rf"(?=</{entry}>\s*+<(?:{entry}\b|/))|\Z"
    faults = (
        rf"<!\[CDATA\[(.*?)(?:\]\]>|{unclosed})|<!--.*?(?:-->|{unclosed})|\]\]>"
        r"|&(?:#\d{1,8};|#x[0-9a-fA-F]{1,8};|(?!(?:amp|lt|gt|quot|apos);))"
        rf"|<(?!/?(?:\w+:)?(?i:{names})[\s/>])"
    )
    return _CONTROLS.sub("", re.sub(faults, _as_text, text, flags=re.DOTALL))


def parse(text: str) -> Element | None:
    """As much of the element that `text` starts with as can be made out."""
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    root: Element | None = etree.fromstring(text.encode(), parser)
    return root


def _as_text(found: re.Match[str]) -> str:
    if found[1] is not None:
        return escape(found[1], quote=False)
    return "" if found[0].startswith("<!--") else escape(unescape(found[0]))
