"""XML as publishers really write it. No entity is ever expanded, and nothing is fetched."""

import re
from html import escape, unescape

from charset_normalizer import from_bytes
from lxml import etree

Element = etree._Element

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Latin-1 fits any bytes, so that no document is refused for its encoding.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def decode(data: bytes) -> str:
    """In the first encoding that fits. The declared one is ignored: Tribunnews calls its UTF-8 US-ASCII."""
    # With a larger sample, the library would also judge the text, and take emoji or Arabic for a misreading.
    matches = from_bytes(data, steps=1, chunk_size=1, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    return str(matches.best())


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
