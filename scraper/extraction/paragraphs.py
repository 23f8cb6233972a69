"""Turn an element into paragraphs, leaving out captions, embeds and links to other articles."""

import re
from collections.abc import Sequence

from selectolax.lexbor import LexborNode

from scraper.parsing.text import one_line

_NEVER_TAGS = (
    *("script", "style", "noscript", "noembed", "noframes", "template", "iframe", "svg", "video", "audio"),
    *("figcaption", "aside", "nav", "button", "select", "textarea"),
)
_NEVER_OTHERS = (
    *("figure:not(:has(table))", ".wp-caption-text", ".twitter-tweet", ".instagram-media", ".tiktok-embed"),
    *("[hidden]", '[style*="display:none"]', '[style*="display: none"]'),
)
NEVER_TEXT = _NEVER_TAGS + _NEVER_OTHERS

# Unicode noncharacters, which never occur in text, mark where blocks and links were.
_BREAK, _LINK, _END = "\ufdd0", "\ufdd1", "\ufdd2"
_BLOCKS = (
    "p div br hr li ul ol dl dt dd tr table blockquote pre section article header footer center "
    "h1 h2 h3 h4 h5 h6"
)
# The marks to put before and after an element's text. None leaves the element out.
_MARKS: dict[str | None, tuple[str, str] | None] = {
    **dict.fromkeys(_BLOCKS.split(), (_BREAK, _BREAK)),
    **dict.fromkeys(("td", "th"), ("", " ")),
    **dict.fromkeys(_NEVER_TAGS),
    "a": (_LINK, _END),
}

_LINKED = re.compile(f"{_LINK}[^{_LINK}{_END}]*+{_END}?")
# "Baca juga: <link>". The end of the link shows where it stops, even in the middle of a paragraph.
_POINTER = re.compile(
    rf"[(\[]?\b(?:(?:Baca|Lihat|Simak|Tonton) [Jj]uga|Baca|BACA(?: JUGA)?) ?: ?(?:{_LINKED.pattern} ?)+[)\]]?"
)
_LETTER = re.compile(r"[^\W\d_]")


def paragraphs_of(element: LexborNode, remove: Sequence[str] = ()) -> list[str]:
    """The paragraphs in `<p>`, in `<div>` or between `<br>`. Removes clutter from the element in place."""
    drop(element, (*_NEVER_OTHERS, *remove))
    paragraphs: list[str] = []
    for block in filter(str.strip, _marked_text(element).split(_BREAK)):
        if not (text := one_line(_without_links(block))):
            continue
        if paragraphs and text[0].islower() and _is_wrapped(paragraphs[-1]):
            paragraphs[-1] += f" {text}"
        else:
            paragraphs.append(text)
    return paragraphs


def line_of(element: LexborNode) -> str:
    """All of the element's text on one line, as for a headline."""
    return one_line(_marked_text(element).replace(_BREAK, " ").replace(_LINK, "").replace(_END, ""))


def drop(element: LexborNode, selectors: Sequence[str]) -> None:
    # Innermost first, so that no node is touched after its parent is gone.
    for node in reversed(element.css(",".join(selectors))):
        if node.mem_id != element.mem_id:
            node.decompose()


def _marked_text(element: LexborNode) -> str:
    pieces = []
    # For each open element, its closing mark and the node after it. A page may nest too deep for recursion.
    pending = [("", element.first_child)]
    while pending:
        closing, node = pending.pop()
        pieces.append(closing)
        while node is not None:
            if text := node.text_content:
                pieces.append(text)
            elif marks := _MARKS.get(node.tag, ("", "")):
                pieces.append(marks[0])
                pending.append((marks[1], node.next))
                node = node.first_child
                continue
            node = node.next
    return "".join(pieces).replace("\xa0", " ")


def _without_links(block: str) -> str:
    """The block's text, or nothing if it is only a linked headline."""
    if _LINK not in block:
        return block.replace(_END, "")
    if ":" in block:
        block = _POINTER.sub(" ", " ".join(block.split()))
    text = block.replace(_LINK, "").replace(_END, "").rstrip()
    return text if text.endswith(".") or _LETTER.search(_LINKED.sub("", block)) else ""


def _is_wrapped(paragraph: str) -> bool:
    """Whether a line break fell in mid-sentence, as in text pasted from an e-mail."""
    return 40 < len(paragraph) < 5000 and (paragraph[-1].isalpha() or paragraph[-1] == ",")
