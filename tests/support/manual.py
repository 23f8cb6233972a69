"""The manual's pages and their fenced examples. docs/reference/development.md says how each kind is run."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


@dataclass(frozen=True)
class Example:
    language: str
    text: str
    line: int


def name_of(page):
    return str(page.relative_to(ROOT))


def examples(page):
    """Its fenced blocks in order, except those that follow `<!-- not run: why -->`."""
    tokens = _parse(page)
    return [
        Example(token.info.strip(), token.content, token.map[0] + 1)
        for before, token in pairwise(tokens)
        if token.type == "fence" and not before.content.startswith("<!-- not run:")
    ]


def links(page):
    """The targets of its links and images."""
    inline = (child for token in _parse(page) for child in token.children or ())
    return [target for child in inline if (target := child.attrGet("href") or child.attrGet("src"))]


def anchors(page):
    """The fragments that GitHub gives its headings."""
    tokens = _parse(page)
    headings = (tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def _parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
