"""The time and author that a page shows beside its headline, for pages that state neither as metadata."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from itertools import islice

from selectolax.lexbor import LexborNode

from scraper.extraction.paragraphs import line_of
from scraper.extraction.prose import prose_length
from scraper.parsing.times import find_time

MAX_NAME = 100
_MAX_LINE = 160
_NEARBY_NODES = 200
_NODES_BEFORE = 3

_WRITER = re.compile(r"\b(?:(?:Pewarta|Penulis|Reporter|Penerjemah|Oleh|By)\b ?:?|Rep ?:) ?", re.IGNORECASE)
_OTHER_CREDIT = re.compile(
    r"(?:Editor|Redaktur|Red|Uploader|Penyunting|Penerjemah|Sumber) ?:|(?i:copyright)|[©|•·]"
)
_NAME = re.compile(r"(?:(?:[A-Z][\w'’.-]*|dan|bin|binti|van|de|&),?(?: |$)){1,8}")
_UPDATED = re.compile(r"\W*(?:diperbarui|diperbaharui|diubah|(?:last )?updated?)\b", re.IGNORECASE)
_AUTHOR_ELEMENTS = "[rel~=author], [itemprop~=author], [class*=author], [class*=byline], [class*=penulis]"


def writer_in(credits: str) -> str | None:
    """The writer's name in a line such as "Pewarta: Ani Editor: Budi"."""
    writer = _WRITER.search(credits)
    name = _OTHER_CREDIT.split(credits[writer.end() :] if writer else credits)[0].strip(" ,-/")
    return name if 0 < len(name) <= MAX_NAME else None


def visible_time(headline: LexborNode, zone: tzinfo) -> datetime | None:
    """The first time near the headline, or failing that the first date that stands alone."""
    day = None
    for node, line in _lines_near(headline):
        if _UPDATED.match(line):
            continue
        text = node.attrs.get("datetime") or line
        time, has_clock = find_time(text, zone)
        if has_clock:
            return time
        day = day or find_time(text, zone, alone=True)[0]
    return day


def visible_author(headline: LexborNode) -> str | None:
    for node, line in _lines_near(headline):
        if _WRITER.match(line) or any(one.mem_id == node.mem_id for one in node.css(_AUTHOR_ELEMENTS)):
            name = writer_in(line.partition(" - ")[0])
            if name and _NAME.fullmatch(name) and not _OTHER_CREDIT.match(line):
                return name
    return None


def _lines_near(headline: LexborNode) -> Iterator[tuple[LexborNode, str]]:
    """The short elements between the headline and the first paragraph, then those just above the headline."""
    for node in islice(_elements_after(headline), _NEARBY_NODES):
        line = line_of(node)
        if len(line) <= _MAX_LINE and not (node.tag == "p" and len(line) > 80 and prose_length([line])):
            yield node, line
        elif node.tag == "p" or len(node.text(deep=False, strip=True)) > _MAX_LINE:
            break
    wrapper = headline.parent
    above = wrapper.prev if wrapper and line_of(wrapper) == line_of(headline) else headline.prev
    for _ in range(_NODES_BEFORE):
        while above is not None and not above.is_element_node:
            above = above.prev
        if above is None or above.tag in ("header", "nav"):  # a masthead shows today's date
            return
        if len(line := line_of(above)) <= _MAX_LINE:
            yield above, line
        above = above.prev


def _elements_after(node: LexborNode) -> Iterator[LexborNode]:
    """In document order, without going into lists of other articles."""
    current: LexborNode | None = node
    enter = False
    while current is not None:
        if enter and current.first_child is not None:
            current = current.first_child
        else:
            while current is not None and current.next is None:
                current = current.parent
            current = current.next if current is not None else None
        enter = current is not None and current.is_element_node and not _is_elsewhere(current)
        if enter and current is not None:
            yield current


def _is_elsewhere(node: LexborNode) -> bool:
    names = f"{node.tag} {node.attrs.get('class')}"
    return bool(re.search(r"^(?:script|style|aside|nav|figure|footer)\b|sidebar|related|caption", names))
