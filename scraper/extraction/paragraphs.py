"""The running text of an element, paragraph by paragraph, without what only stands inside it."""

import re
from collections.abc import Sequence

from selectolax.lexbor import LexborNode

from scraper.plain import one_line

NEVER_TEXT = (
    *(
        "script",
        "style",
        "noscript",
        "template",
        "iframe",
        "svg",
        "video",
        "audio",
        "object",
        "ins.adsbygoogle",
    ),
    *("figure:not(:has(table))", "figcaption", "aside", "nav", "button", "select", "textarea", "[hidden]"),
    *(".wp-caption-text", ".twitter-tweet", ".instagram-media", ".tiktok-embed"),
    *('[style*="display:none"]', '[style*="display: none"]'),
)
_BLOCKS = frozenset(
    "p div br hr li ul ol dl dt dd tr table blockquote pre section article header footer figure center "
    "h1 h2 h3 h4 h5 h6".split()
)
# Noncharacters, which no text holds, mark where blocks and links were.
_BREAK, _LINK, _END = "\ufdd0", "\ufdd1", "\ufdd2"
_LINKED = re.compile(f"{_LINK}[^{_LINK}{_END}]*{_END}?")
# The link shows exactly where a pointer to another article ends, even in the middle of a paragraph.
_POINTER = re.compile(
    rf"[(\[]?\b(?:(?:Baca|Lihat|Simak|Tonton) [Jj]uga|Baca|BACA(?: JUGA)?) ?: ?(?:{_LINKED.pattern} ?)+[)\]]?"
)
_LETTER = re.compile(r"[^\W\d_]")


def paragraphs_of(element: LexborNode, remove: Sequence[str] = ()) -> list[str]:
    """This changes the element. Text may stand in `<p>`, in `<div>`, or bare between `<br>`."""
    drop(element, (*NEVER_TEXT, *remove))
    for node in list(element.traverse())[1:]:
        tag = node.tag
        if tag in _BLOCKS:
            node.insert_before(_BREAK)
            node.insert_after(_BREAK)
        elif tag == "a" and "href" in node.attrs:
            node.insert_before(_LINK)
            node.insert_after(_END)
        elif tag in ("td", "th"):
            node.insert_after(" ")
    paragraphs: list[str] = []
    for block in element.text().split(_BREAK):
        if not (text := one_line(_without_links(block))):
            continue
        if paragraphs and text[0].islower() and _is_wrapped(paragraphs[-1]):
            paragraphs[-1] += f" {text}"
        else:
            paragraphs.append(text)
    return paragraphs


def drop(element: LexborNode, selectors: Sequence[str]) -> None:
    # Innermost first, so that no node is touched after its parent is gone.
    for node in reversed(element.css(",".join(selectors))):
        if node.mem_id != element.mem_id:
            node.decompose()


def _without_links(block: str) -> str:
    """The block's text, or nothing if it is only a linked headline."""
    if _LINK not in block:
        return block.replace(_END, "")
    block = " ".join(block.split())
    if ":" in block:
        block = _POINTER.sub(" ", block)
    text = block.replace(_LINK, "").replace(_END, "").rstrip()
    return text if text.endswith(".") or _LETTER.search(_LINKED.sub("", block)) else ""


def _is_wrapped(paragraph: str) -> bool:
    """Whether a line break fell in mid-sentence, as in text pasted from an e-mail."""
    return 40 < len(paragraph) < 5000 and (paragraph[-1].isalpha() or paragraph[-1] == ",")
