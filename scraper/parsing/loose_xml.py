"""A tolerant parser for malformed XML. No entity is ever expanded, and nothing is fetched."""

import re
from html import escape, unescape

from lxml import etree
from w3lib.encoding import html_to_unicode

Element = etree._Element

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Tribunnews calls its UTF-8 US-ASCII. A feed that truly is ASCII reads the same as either.
_CLAIMS_ASCII = re.compile(rb"""\A\s*<\?xml [^>]{0,40}encoding=["'](?:US-)?ASCII["']""", re.IGNORECASE)
_START_TAG = re.compile(r"""<([\w:]+)\s((?:=\s*"[^"<]*"|=\s*'[^'<]*'|[^<>])*+)>""")
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([a-zA-Z][\w:.-]*+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")


def decode(data: bytes, content_type: str | None = None) -> str:
    """Decode by the byte order mark, the HTTP charset or the XML declaration, in that order (RFC 7303)."""
    if "ascii" in (content_type or "").lower():
        content_type = None
    return html_to_unicode(content_type, _CLAIMS_ASCII.sub(b'<?xml version="1.0" encoding="UTF-8"', data))[1]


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
    root: Element | None = etree.fromstring(_START_TAG.sub(_quoted, text).encode(), parser)
    return root


def _as_text(found: re.Match[str]) -> str:
    if found[1] is not None:
        return escape(found[1], quote=False)
    return "" if found[0].startswith("<!--") else escape(unescape(found[0]))


def _quoted(tag: re.Match[str]) -> str:
    """The start tag with each attribute once and in quotes. libxml2 gives up on an element otherwise."""
    values = {name: "".join(forms) for name, *forms in _ATTRIBUTE.findall(tag[2].removesuffix("/"))}
    attributes = " ".join(f'{name}="{value.replace(chr(34), "&quot;")}"' for name, value in values.items())
    return f"<{tag[1]} {attributes}{'/' * tag[2].endswith('/')}>"
