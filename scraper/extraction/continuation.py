"""Find the part of an article that stands after the element taken for its body.

A stray `</div>` closes the body early, and some templates split it into sibling sections.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from selectolax.lexbor import LexborHTMLParser, LexborNode

from scraper.extraction.clutter import has_teasers, is_widget
from scraper.extraction.overlap import headline_share, word_share
from scraper.extraction.paragraphs import paragraphs_of
from scraper.extraction.prose import (
    addresses_reader,
    is_addressed_to_reader,
    is_copyright,
    is_short,
    prose_length,
)

MIN_LOOSE_CHARACTERS = 40
MIN_BOX_CHARACTERS = 200  # a box with less is a caption or a note, unless it looks like the body's own
MIN_SHARED_WORDS = 0.2
MIN_BOX_HEADLINE_SHARE = 0.3

_BOXES = ("div", "section", "article", "main", "form", "aside", "footer", "nav", "header")
_END_OF_ARTICLE = re.compile(r"footer|comment|komentar|sidebar|disqus")
_ABOUT_THE_ARTICLE = re.compile(r"author|penulis|profil|\bbio|disclaimer|share|tags?\b|aside|nav|form")


def continuation(
    last: LexborNode, title: str, body: Sequence[str], remove: Sequence[str], levels: int
) -> list[str]:
    """The paragraphs after `last` that carry on `body`, looking up to `levels` ancestors high."""
    found: list[str] = []
    known = set(body)
    for markup, is_box in _blocks_after(last, levels):
        if is_box and is_short([*body, *found]):
            break  # a body this short may be a widget and not the article
        block = LexborHTMLParser(markup).body
        paragraphs = paragraphs_of(block, remove) if block else []
        paragraphs = [text for text in paragraphs if text not in known and not is_copyright(text)]
        while is_box and paragraphs and not prose_length(paragraphs[-1:]):
            paragraphs.pop()  # a box ends with its labels, but loose text may end with a list
        if not _is_substantial(paragraphs, is_box) or _is_notice(paragraphs, body):
            continue
        text = " ".join(paragraphs)
        on_topic = title and headline_share(title, text) > (MIN_BOX_HEADLINE_SHARE if is_box else 0)
        under_way = found and not is_box
        if not (on_topic or under_way or word_share(text, " ".join([*body, *found])) >= MIN_SHARED_WORDS):
            break
        found += paragraphs
        known.update(paragraphs)
    return found


def _is_substantial(paragraphs: Sequence[str], is_box: bool) -> bool:
    if is_box:
        return prose_length(paragraphs) >= MIN_BOX_CHARACTERS
    return prose_length(paragraphs) >= MIN_LOOSE_CHARACTERS or not is_short(paragraphs)


def _is_notice(paragraphs: Sequence[str], body: Sequence[str]) -> bool:
    """Advice and horoscopes address the reader too, but they do so throughout."""
    return all(map(addresses_reader, paragraphs)) and not is_addressed_to_reader(body)


def _blocks_after(node: LexborNode, levels: int) -> Iterator[tuple[str, bool]]:
    """The markup of each run of loose text and each box, until the article evidently ends.

    A box with the same class as the one before it is a further section, and counts as loose text.
    """
    for _ in range(levels):
        own_class = node.attrs.get("class") if node.is_element_node else None
        for is_box, run in groupby(_following(node), lambda sibling: sibling.tag in _BOXES):
            if not is_box:
                loose = list(run)
                if any(one.is_element_node and (one.css_first("h1") or has_teasers(one)) for one in loose):
                    return
                yield "".join(one.html or "" for one in loose if not is_widget(one)), False
                continue
            sections: list[str] = []
            for box in run:
                names = f"{box.tag} {box.id} {box.attrs.get('class')}".lower()
                if _END_OF_ARTICLE.search(names) or box.css_first("h1"):
                    yield "".join(sections), False
                    return
                if _ABOUT_THE_ARTICLE.search(names) or is_widget(box) or has_teasers(box):
                    continue
                if box.tag == node.tag and own_class and box.attrs.get("class") == own_class:
                    sections.append(box.html or "")
                elif box.css_first("p, br"):
                    yield "".join(sections), False
                    yield box.html or "", True
                    sections = []
            yield "".join(sections), False
        if node.parent is None or node.parent.tag == "body":
            return
        node = node.parent


def _following(node: LexborNode) -> Iterator[LexborNode]:
    after = node.next
    while after is not None:
        if after.is_element_node or (after.text_content or "").strip():
            yield after
        after = after.next
