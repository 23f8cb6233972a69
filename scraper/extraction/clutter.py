"""Remove widgets and teasers of other articles, which an extractor would mistake for the body."""

from collections import Counter
from collections.abc import Sequence

from selectolax.lexbor import LexborNode

from scraper.failures import FetchError

MAX_DEPTH = 512  # as in Chromium
MAX_CARD_CHARACTERS = 700
# In a page that is known to be an article, a longer block under a linked heading is one of its sections.
MAX_CARD_IN_ARTICLE = 300

_HEADLINES = ":is(h2,h3,h4,h5):has(a[href]), a[href]:has(h2,h3,h4,h5), a[href]:first-child:has(+ p)"
_MEANINGFUL_WHEN_EMPTY = ("br", "hr", "td", "th")
_WIDGET_CLASSES = (
    *("breaking", "ticker", "related", "terkait", "populer", "baca-juga"),
    *("caption", "modal", "popup", "advert", "iklan", " ads", "copyright", "cookie"),
)
_WIDGETS = ",".join(f'[class*="{word}" i]' for word in _WIDGET_CLASSES) + ',[class^="ads"]'


def check_depth(element: LexborNode) -> None:
    """Refuse very deep nesting: the functions below take time in proportion to elements times depth."""
    level = [element]
    for _ in range(MAX_DEPTH):
        if not (level := [child for node in level for child in node.iter()]):
            return
    raise FetchError("too_large", "The page nests its elements more than {limit} deep", limit=MAX_DEPTH)


def is_widget(node: LexborNode) -> bool:
    classes = f" {node.attrs.get('class')}".lower() if node.is_element_node else ""
    return any(word in classes for word in _WIDGET_CLASSES)


def has_teasers(element: LexborNode) -> bool:
    return any(map(_is_headline, element.css(_HEADLINES)))


def drop_teasers(element: LexborNode, in_article: bool) -> None:
    """Remove linked headlines, each with the card or the one paragraph that belongs to it."""
    headlines = [node for node in outermost(element.css(_HEADLINES)) if _is_headline(node)]
    if len(headlines) < 2:
        return
    longest = MAX_CARD_IN_ARTICLE if in_article else MAX_CARD_CHARACTERS
    holders = Counter(parent.mem_id for node in headlines for parent in _ancestors(node))
    cards = []
    for card in headlines:
        for parent in _ancestors(card):
            if holders[parent.mem_id] > 1 or parent.css_first("h1") or _length(parent) > longest:
                break
            card = parent
        cards.append(card)
    for node in (*([] if in_article else _alternating_paragraphs(cards)), *cards):
        node.decompose()


def drop_widgets(body: LexborNode) -> None:
    # A class such as "has-related-posts" may also sit on a wrapper of the article itself.
    total = _paragraph_length(body)
    for node in outermost(body.css(f"[class]:is({_WIDGETS}):not(body):not(:has(h1))")):
        if 2 * _paragraph_length(node) <= total and not node.css_first("[itemprop=articleBody]"):
            node.decompose()


def drop_link_lists(body: LexborNode) -> None:
    for node in outermost(body.css("ul, ol")):
        if 2 * _linked_length(node) > _length(node) and not node.css_first("h1"):
            node.decompose()


def drop_blanks(body: LexborNode) -> None:
    """Remove the elements that hold no text, or only links. Running text is left as it is."""
    parents = [body]
    for parent in parents:
        if parent.text(deep=False, strip=True):
            continue
        for node in [child for child in parent.iter() if child.tag not in _MEANINGFUL_WHEN_EMPTY]:
            if not node.is_element_node or not (length := _length(node)) or _is_menu(node, length):
                node.replace_with(" ")
            else:
                parents.append(node)


def outermost(nodes: Sequence[LexborNode]) -> list[LexborNode]:
    by_id = {node.mem_id: node for node in nodes}
    return [node for node in by_id.values() if not any(parent.mem_id in by_id for parent in _ancestors(node))]


def _alternating_paragraphs(cards: Sequence[LexborNode]) -> list[LexborNode]:
    """The teasers of an index that has no cards: a headline, a paragraph, a headline, and so on."""
    ids = {card.mem_id for card in cards}
    found = []
    for card in cards:
        teaser = _next_element(card)
        after = teaser and _next_element(teaser)
        if (
            teaser
            and teaser.tag == "p"
            and teaser.mem_id not in ids
            and (after is None or after.mem_id in ids)
        ):
            found.append(teaser)
    return found if len(found) >= 3 else []


def _is_headline(node: LexborNode) -> bool:
    link = node.css_first("a[href]")
    if link is None or (link.attrs.get("href") or "#").startswith("#"):
        return False
    return len(link.text().split()) >= 3 and _length(link) > 0.8 * _length(node)


def _is_menu(node: LexborNode, length: int) -> bool:
    return node.tag == "div" and _linked_length(node) >= 0.9 * length and not node.css_first("p")


def _next_element(node: LexborNode) -> LexborNode | None:
    after = node.next
    while after and not after.is_element_node:
        after = after.next
    return after


def _ancestors(node: LexborNode) -> list[LexborNode]:
    found = []
    while (parent := node.parent) and parent.is_element_node:
        found.append(node := parent)
    return found


def _length(node: LexborNode) -> int:
    return len(node.text(strip=True))


def _linked_length(node: LexborNode) -> int:
    return sum(map(_length, node.css("a[href]")))


def _paragraph_length(node: LexborNode) -> int:
    return sum(map(_length, node.css("p")))
