"""CSS selectors that locate the parts of an article in a page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from ringkas.errors import InputError


@dataclass(frozen=True, slots=True)
class Selectors:
    """CSS selectors for each part, tried in order. All of `remove` apply."""

    body: tuple[str, ...] = ()
    title: tuple[str, ...] = ()
    time: tuple[str, ...] = ()
    author: tuple[str, ...] = ()
    section: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    summary: tuple[str, ...] = ()
    page_count: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    links: tuple[str, ...] = ()  # on an index page

    def followed_by(self, later: "Selectors") -> "Selectors":
        return Selectors(*[getattr(self, part) + getattr(later, part) for part in PARTS])


PARTS = tuple(field.name for field in fields(Selectors))


def read_selectors(table: Mapping[str, str | Sequence[str]]) -> Selectors:
    """Selectors from settings, where a part has one selector or a list. A mistyped one is refused now."""
    empty_page = LexborHTMLParser("")
    parts = {}
    for part, value in table.items():
        if part not in PARTS:
            raise InputError(f"unknown selector {part!r}; the names are {', '.join(PARTS)}")
        parts[part] = tuple(value) if isinstance(value, list | tuple) else (value,)
        for selector in parts[part]:
            try:
                empty_page.css_first(selector)
            except (SelectolaxError, TypeError) as error:
                raise InputError(f"the {part} selector {selector!r} is not valid CSS") from error
    return Selectors(**parts)
