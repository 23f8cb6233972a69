"""XML as publishers really write it. No entity is ever expanded, and nothing is fetched."""

import re

from charset_normalizer import from_bytes
from lxml import etree

Element = etree._Element

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HTML_TAGS = (
    "a|b|br|blockquote|center|div|em|figure|font|h[1-6r]|i|iframe|img|li|ol|p|script|span|strong|u|ul"
)
# libxml2 recovers from these faults by dropping text, which would corrupt links. So they are escaped first.
_FAULTS = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)"
    r"|&(?!(?:amp|lt|gt|quot|apos);)"
    rf"|<(?![a-zA-Z_/?])|<(?=/?(?:{_HTML_TAGS})[\s/>])|<(?=[a-zA-Z][^<>]*+<)",
    re.DOTALL,
)
_ESCAPED = {"&": "&amp;", "<": "&lt;"}


def decode(data: bytes) -> str:
    """The declared encoding is ignored, because feeds that declare ASCII or Latin-1 mostly hold UTF-8."""
    encodings = ["utf_8", "utf_16", "cp1252", "latin_1"]
    return str(
        from_bytes(data, cp_isolation=encodings, preemptive_behaviour=False, threshold=10).best() or ""
    )


def parse(text: str, roots: str, base_url: str | None = None) -> Element | None:
    """The first element whose name matches the pattern `roots`. Whatever stands before it is skipped."""
    start = re.search(rf"<(?:\w+:)?(?:{roots})[\s>]", text)
    if start is None:
        return None
    text = _FAULTS.sub(
        lambda found: _ESCAPED.get(found[0], found[0]), _CONTROLS.sub("", text[start.start() :])
    )
    parser = etree.XMLParser(recover=True, resolve_entities=False, remove_comments=True, remove_pis=True)
    root: Element | None = etree.fromstring(text.encode(), parser, base_url=base_url)
    return root


def name_of(element: Element) -> str:
    """The name in lower case, without a namespace or prefix."""
    return str(element.tag).rpartition("}")[2].rpartition(":")[2].lower()
