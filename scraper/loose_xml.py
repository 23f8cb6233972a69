"""XML as publishers really write it. No entity is ever expanded, and nothing is fetched."""

import re
from html import escape

from charset_normalizer import from_bytes
from lxml import etree

Element = etree._Element

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def decode(data: bytes) -> str:
    """The declared encoding is ignored, because feeds that declare ASCII or Latin-1 mostly hold UTF-8."""
    encodings = ["utf_8", "utf_16", "cp1252", "latin_1"]
    return str(
        from_bytes(data, cp_isolation=encodings, preemptive_behaviour=False, threshold=10).best() or ""
    )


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
