"""Short texts from portals, such as titles and teasers, as one line of plain text."""

import re
from html import unescape

from ringkas.text.layout import normalize

MAX_TITLE = 500

_CODE = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL | re.IGNORECASE)
_BREAKING_TAG = re.compile(
    r"</?(?:br|p|div|li|tr|td|h\d|img|figure|figcaption)\b[^<>]*(?:>|\Z)", re.IGNORECASE
)
# A tag is a bare name or has attributes. In "Gaji <Rp5 Juta Bebas Pajak, >Rp10 Juta" the brackets are signs.
_TAG = re.compile(r"</?(?:[a-z][a-z:-]*+|h\d)\s*/?>|<[a-z][\w:-]*+\s(?=[^<>]*?[a-z]=)[^<>]*+>", re.IGNORECASE)
# Only whole references: `html.unescape` alone would turn "R&notulen" into "R¬ulen".
_ENTITY = re.compile(r"&(?:amp;)?(#?\w{1,32};)")


def one_line(text: str) -> str:
    """Single spaces, and no control or invisible characters."""
    text = text.strip()
    if "  " not in text and text.isprintable():  # no white space is printable but the plain space
        return text
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(normalize(text).split())


def plain_text(markup: str, limit: int = MAX_TITLE) -> str:
    """Text that may hold HTML tags and entities, even escaped twice, without them."""
    if "<" in markup:
        markup = _TAG.sub("", _BREAKING_TAG.sub(" ", _CODE.sub(" ", markup)))
    if "&" in markup:
        markup = _ENTITY.sub(lambda found: unescape(f"&{found[1]}"), markup)
    return one_line(markup)[:limit].rstrip()
