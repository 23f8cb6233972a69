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
from scraper.extraction.continuation import continuation
from scraper.extraction.metadata import Metadata
from scraper.extraction.overlap import headline_share
from scraper.extraction.paragraphs import NEVER_TEXT, drop, line_of, paragraphs_of
from scraper.extraction.prose import addresses_reader, is_copyright, prose_length
from scraper.parsing.text import one_line

MAX_LABEL_CHARACTERS = 120
_LEVELS = 4  # from the last paragraph up to the section that holds it
_WORD = re.compile(r"\w+")


def generic_body(metadata: Metadata, remove: Sequence[str], title: str) -> list[str]:
    """The marked-up body if there is one, else what trafilatura finds, else the copy in JSON-LD."""
    body = metadata.tree.body
    if body is None:
        return []
    check_depth(body)
    headline = metadata.headline(title)
    shown_title = line_of(headline) if headline else ""
    drop(body, (*NEVER_TEXT, *remove))
    drop_widgets(body)
    drop_link_lists(body)
    drop_teasers(body, metadata.claims_article)
    nodes = outermost(body.css("[itemprop=articleBody]"))
    marked = [text for node in nodes for text in paragraphs_of(node)]
    if prose_length(marked):
        return _trimmed(marked + continuation(nodes[-1], title, marked, (), _LEVELS - 1))
    found = _trimmed(_completed(_found_by_trafilatura(body), body, title, shown_title))
    return _trimmed(fuller_copy(metadata, found) or found)


def fuller_copy(metadata: Metadata, paragraphs: Sequence[str]) -> list[str] | None:
    """The copy of the body in JSON-LD, if the page shows much less and does not charge for the rest.

    That copy has often lost its paragraph breaks, so the page comes first.
    """
    stated = metadata.json_ld.get("articleBody")
    if not isinstance(stated, str) or not metadata.is_free or len(stated) < 1.5 * sum(map(len, paragraphs)):
        return None
    copy = _paragraphs_in(stated.replace("\n", "<br>"))
    return copy if prose_length(copy) > 1.5 * prose_length(paragraphs) else None


def _completed(found: list[str], body: LexborNode, title: str, shown_title: str) -> list[str]:
    """trafilatura's paragraphs, with the prose that it skipped and without what stands above the headline."""
    trigrams = {trigram for text in found for trigram in _trigrams(text)}
    exact = set(found)

    def is_found(text: str) -> bool:
        own = _trigrams(text)
        return text in exact or (bool(own) and 2 * len(own & trigrams) > len(own))

    page = paragraphs_of(body)
    places = [n for n, text in enumerate(page) if prose_length([text]) and is_found(text)]
    if not places:
        return found
    # The headline may also be in a breadcrumb, so take its last place before the bulk of the text.
    middle = places[len(places) // 2]
    top = max((n + 1 for n, text in enumerate(page[:middle]) if text == shown_title), default=0)
    first, last = next(n for n in places if n >= top), places[-1]
    while last + 1 < len(page) and page[last + 1] in exact:
        last += 1
    skipped = [text for text in page[top:first] if _is_article_prose(text)] if top else []
    paragraphs = skipped if skipped and headline_share(title, " ".join(skipped)) >= 0.3 else []
    paragraphs += [text for text in page[first : last + 1] if is_found(text) or _is_article_prose(text)]
    paragraphs = [text for text in paragraphs if not is_copyright(text)]
    end = _last_node(body, _trigrams(page[places[-1]]))
    return paragraphs + (continuation(end, title, paragraphs, (), _LEVELS) if end else [])


def _is_article_prose(text: str) -> bool:
    return prose_length([text]) > 40 and not addresses_reader(text)


def _trigrams(text: str) -> set[tuple[str, ...]]:
    words = _WORD.findall(text)
    return set(zip(words, words[1:], words[2:], strict=False))


def _last_node(body: LexborNode, trigrams: set[tuple[str, ...]]) -> LexborNode | None:
    """The node that ends the paragraph with those trigrams."""
    for node in reversed(list(body.traverse(include_text=True))):
        if (own := _trigrams(node.text_content or "")) and own <= trigrams:
            return node.parent if node.parent and node.parent.tag == "p" else node
    return None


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


def _paragraphs_in(markup: str) -> list[str]:
    body = LexborHTMLParser(one_line(markup)).body
    return paragraphs_of(body, ["h1"]) if body else []
