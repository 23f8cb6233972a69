"""The body of a page that no selector fits."""

import re
from collections import Counter
from collections.abc import Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

from scraper.extraction.metadata import Metadata
from scraper.extraction.paragraphs import NEVER_TEXT, drop, paragraphs_of
from scraper.plain import one_line

MAX_CARD_CHARACTERS = 700

_HEADLINE_LINKS = ":is(h2,h3,h4,h5):has(a[href]), a[href]:has(h2,h3,h4,h5)"
_WIDGETS = tuple(
    f'[class*="{word}" i]:not(:has(h1))'
    for word in ("breaking", "ticker", "related", "terkait", "populer", "baca-juga", "caption")
)
_SENTENCE_END = re.compile(r"(?<!\.\.)[.!?][\"”’')]?(?:\s|$)(?<!\.\.\s)")


def prose_length(paragraphs: Sequence[str]) -> int:
    """How much of the text is in whole sentences. Menus, headlines and cut teasers are not."""
    return sum(
        len(text) for text in paragraphs if _SENTENCE_END.search(text) and not text.endswith(("..", "…"))
    )


def generic_body(metadata: Metadata, remove: Sequence[str]) -> list[str]:
    """The marked-up body if there is one, else what trafilatura finds, else the copy in JSON-LD."""
    body = metadata.tree.body
    if body is None:
        return []
    drop(body, (*NEVER_TEXT, *remove))
    _drop_widgets(body)
    drop_teasers(body, flat=not metadata.claims_article)
    marked = [text for node in outermost(body.css("[itemprop=articleBody]")) for text in paragraphs_of(node)]
    if prose_length(marked):
        return marked
    found, stated = _found_by_trafilatura(metadata.tree), _stated_body(metadata)
    # The stated copy has often lost its paragraphs, so it only serves where the page shows much less.
    return stated if prose_length(stated) > 2 * prose_length(found) else found


def outermost(nodes: Sequence[LexborNode]) -> list[LexborNode]:
    ids = {node.mem_id for node in nodes}
    return [node for node in nodes if not any(parent.mem_id in ids for parent in _ancestors(node))]


def drop_teasers(element: LexborNode, flat: bool) -> None:
    """Remove other articles' linked headlines, each with its card. `flat` also takes the paragraph after one."""
    headlines = [node for node in outermost(element.css(_HEADLINE_LINKS)) if _is_headline(node)]
    if len(headlines) < 2:
        return
    holders = Counter(parent.mem_id for node in headlines for parent in _ancestors(node))
    for card in headlines:
        for parent in _ancestors(card):
            if holders[parent.mem_id] > 1 or parent.css_first("h1") or _length(parent) > MAX_CARD_CHARACTERS:
                break
            card = parent
        after = card.next
        while after and not after.is_element_node:
            after = after.next
        if flat and after and after.tag == "p":
            after.decompose()
        card.decompose()


def _is_headline(node: LexborNode) -> bool:
    link = node.css_first("a[href]")
    if link is None or (link.attrs.get("href") or "#").startswith("#"):
        return False
    return len(link.text().split()) >= 3 and _length(link) > 0.8 * _length(node)


def _drop_widgets(body: LexborNode) -> None:
    # A class such as "has-related-posts" may also sit on a wrapper of the article itself.
    total = sum(map(_length, body.css("p")))
    for node in outermost(body.css(",".join(_WIDGETS))):
        if node.tag != "body" and 2 * sum(map(_length, node.css("p"))) <= max(total, 2 * MAX_CARD_CHARACTERS):
            node.decompose()


def _ancestors(node: LexborNode) -> list[LexborNode]:
    found = []
    while (parent := node.parent) and parent.is_element_node:
        found.append(node := parent)
    return found


def _length(node: LexborNode) -> int:
    return len(node.text(strip=True))


def _found_by_trafilatura(tree: LexborHTMLParser) -> list[str]:
    import trafilatura

    markup = trafilatura.extract(
        tree.html, output_format="html", include_comments=False, include_links=True, include_tables=True
    )
    return _paragraphs_in(markup or "")


def _stated_body(metadata: Metadata) -> list[str]:
    stated = metadata.linked.get("articleBody")
    return _paragraphs_in(stated.replace("\n", "<br>")) if isinstance(stated, str) else []


def _paragraphs_in(markup: str) -> list[str]:
    body = LexborHTMLParser(one_line(markup)).body
    return paragraphs_of(body, ["h1"]) if body else []
