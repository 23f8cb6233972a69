"""Find the body of a page that no selector matches."""

import re
import warnings
from collections.abc import Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

from scraper.extraction.clutter import (
    check_depth,
    drop_blanks,
    drop_link_lists,
    drop_teasers,
    drop_widgets,
    outermost,
)
from scraper.extraction.metadata import Metadata
from scraper.extraction.paragraphs import NEVER_TEXT, drop, paragraphs_of
from scraper.parsing.text import one_line

MAX_LABEL_CHARACTERS = 120
# A menu run together into one paragraph has a full stop here and there, but far fewer than prose.
MAX_SENTENCE_CHARACTERS = 700

_SENTENCE_END = re.compile(r"[.!?](?<!\..)[\"”’')]?(?=\s|$)")


def prose_length(paragraphs: Sequence[str]) -> int:
    """How much of the text is in whole sentences. Menus, headlines and cut teasers are not."""
    return sum(
        len(text)
        for text in paragraphs
        if len(_SENTENCE_END.findall(text)) * MAX_SENTENCE_CHARACTERS >= len(text)
        and not text.endswith(("..", "…"))
    )


def generic_body(metadata: Metadata, remove: Sequence[str]) -> list[str]:
    """The marked-up body if there is one, else what trafilatura finds, else the copy in JSON-LD."""
    body = metadata.tree.body
    if body is None:
        return []
    check_depth(body)
    drop(body, (*NEVER_TEXT, *remove))
    drop_widgets(body)
    drop_link_lists(body)
    drop_teasers(body, metadata.claims_article)
    marked = [text for node in outermost(body.css("[itemprop=articleBody]")) for text in paragraphs_of(node)]
    if prose_length(marked):
        return _trimmed(marked)
    found, stated = _found_by_trafilatura(body), _json_ld_body(metadata)
    # The JSON-LD copy has often lost its paragraph breaks, so use it only if the page shows much less.
    return _trimmed(stated if prose_length(stated) > 2 * prose_length(found) else found)


def _trimmed(paragraphs: list[str]) -> list[str]:
    """Without the labels before the first sentence and after the last. A closing list stays."""
    kept = [
        n for n, text in enumerate(paragraphs) if prose_length([text]) or len(text) > MAX_LABEL_CHARACTERS
    ]
    if not kept:
        return paragraphs
    listed = any(text.endswith(":") for text in paragraphs[kept[-1] :])
    return paragraphs[kept[0] : None if listed else kept[-1] + 1]


def _found_by_trafilatura(body: LexborNode) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # its downloader, unused here, asks for a SOCKS package
        import trafilatura

    # trafilatura merges or misses bare text between <br> tags, so make paragraphs of it.
    for node in body.css("div:has(> br + br):not(:has(div))"):
        node.inner_html = "<p>" + (node.inner_html or "").replace("<br>", "<p>")
    drop_blanks(body)  # most elements are blank, and trafilatura's time grows with their number
    html = f"<html>{one_line(body.html or '')}</html>"
    # The default mode pads short articles with teasers, so use it only when the precise mode finds nothing.
    for precise in (True, False):
        markup = trafilatura.extract(
            html, output_format="html", include_comments=False, include_links=True, favor_precision=precise
        )
        paragraphs = _paragraphs_in(markup or "")
        if prose_length(paragraphs) > MAX_LABEL_CHARACTERS:
            break
    return paragraphs


def _json_ld_body(metadata: Metadata) -> list[str]:
    stated = metadata.json_ld.get("articleBody")
    return _paragraphs_in(stated.replace("\n", "<br>")) if isinstance(stated, str) else []


def _paragraphs_in(markup: str) -> list[str]:
    body = LexborHTMLParser(one_line(markup)).body
    return paragraphs_of(body, ["h1"]) if body else []
