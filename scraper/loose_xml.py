"""XML as publishers really write it. No entity is ever expanded, and nothing is fetched."""

import codecs
import re
from html import escape
from typing import Any

from lxml import etree

Element = etree._Element

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "ignore"), error.end


codecs.register_error("ringkas-cp1252", _as_windows_1252)


def decode(data: bytes) -> str:
    """UTF-8, with any other byte read as Windows-1252, or UTF-16 by its byte order mark.

    No built-in way will do: libxml2 believes a false `US-ASCII` and stops at the first accent, and plain
    UTF-8 loses the quotes and dashes of a truthful Windows-1252 feed.
    """
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_wide else "utf-8-sig", "ringkas-cp1252")


def repair(text: str, names: str) -> str:
    """Leave only elements whose names match the pattern `names`. Any other markup becomes text.

    libxml2 recovers from a bare `&` or a stray HTML tag by dropping what follows, which would corrupt links.
    """
    faults = (
        r"<!\[CDATA\[(.*?)(?:\]\]>|(?=</item>)|\Z)|<!--.*?(?:-->|\Z)"
        rf"|&(?!(?:amp|lt|gt|quot|apos);)|<(?!/?(?:\w+:)?(?i:{names})[\s/>])"
    )
    return re.sub(faults, _as_text, _CONTROLS.sub("", text), flags=re.DOTALL)


def parse(text: str) -> Element | None:
    """As much of the element that `text` starts with as can be made out."""
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    root: Element | None = etree.fromstring(text.encode(), parser)
    return root


def _as_text(found: re.Match[str]) -> str:
    return (
        "" if found[0].startswith("<!--") else escape(found[0] if found[1] is None else found[1], quote=False)
    )
