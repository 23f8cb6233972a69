"""What a page says about its article: in JSON-LD, in meta tags, and where the selectors point."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, tzinfo
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ringkas.text.dates import parse_time
from scraper.extraction.paragraphs import line_of
from scraper.parsing.text import MAX_TITLE, one_line, plain_text
from scraper.parsing.times import plausible_times

MAX_TAGS = 30
MAX_NAME = 100

_ARTICLE_TYPE = re.compile(r"Article|Posting")
_TIME_TAGS = ("article:published_time", "datepublished", "publishdate", "content_publisheddate", "pubdate")
_OFFSET = re.compile(r"\d:\d\d(?:\.\d+)? ?(?:Z|[+-]\d\d(?::?\d\d)?)$")
_JSON_START = re.compile(r"(?:(?<!CDATA)\[\s*+)?\{")
_JSON = json.JSONDecoder(strict=False)
_SITE_SUFFIX = re.compile(r" (?:\| [^|]{1,30}|[-–] \w+\.(?:com|co|id)\b.{0,20})$")
_AFTER_ZONE = re.compile(r"(?:(?<=\bWI[BT]\b)|(?<=\bWITA\b)).*")
_WRITER = re.compile(r"(?:Pewarta|Penulis|Reporter|Penerjemah|Oleh)\b ?:? ?", re.IGNORECASE)
_OTHER_CREDIT = re.compile(
    r"(?:Editor|Redaktur|Uploader|Penyunting|Penerjemah|Sumber) ?:|(?i:copyright)|[©|]"
)


class Metadata:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self.tree = tree
        self.meta: dict[str, str] = {}
        scripts = []
        for node in tree.css('meta, script[type="application/ld+json" i]'):
            if node.tag == "script":
                scripts.append(node)
                continue
            values = node.attributes
            name = values.get("property") or values.get("name") or values.get("itemprop")
            if name and (content := values.get("content")):
                self.meta.setdefault(name.lower(), content.strip())
        self.json_ld = next(_json_ld_articles(scripts), {})

    @property
    def claims_article(self) -> bool:
        """Whether the page declares itself an article. Some sites say `og:type` "article" everywhere."""
        return bool(self.json_ld) or any(name in self.meta for name in _TIME_TAGS)

    def title(self, selectors: Sequence[str]) -> str:
        stated = self.first(selectors) or _name(self.json_ld.get("headline"))
        if stated:
            return stated
        # A heading that makes up much of the full title is the headline without the site's name.
        full = plain_text(self.meta.get("og:title", "")) or self.first(["title"])
        headings = [line_of(node)[:MAX_TITLE] for node in self.tree.css("h1, h2")[:20]]
        within = max((heading for heading in headings if heading in full), key=len, default="")
        if 3 * len(within) > len(full):
            return within
        return _SITE_SUFFIX.sub("", full) if "og:title" in self.meta else self.first(["h1"]) or full

    def published(self, selectors: Sequence[str], zone: tzinfo) -> tuple[datetime | None, bool]:
        """The time, and whether it was machine-readable with an offset."""
        stated = [_name(self.json_ld.get("datePublished")), *(self.meta.get(name, "") for name in _TIME_TAGS)]
        # Portals often end a local time with Z, especially in `pubdate`. So prefer any other offset to Z,
        # and never count `pubdate` as exact.
        exact = [time for text in stated[:-1] if _OFFSET.search(text) and (time := _time(text, zone))]
        if exact:
            return next((time for time in exact if time.utcoffset()), exact[0]), True
        for selector in (*selectors, "[itemprop=datePublished]", "article:has(h1) time"):
            if node := self.tree.css_first(selector):
                visible = _AFTER_ZONE.sub("", one_line(node.text(separator=" "))[:MAX_TITLE])
                text = node.attributes.get("datetime") or visible
                if ":" in text and (time := _time(text, zone)):
                    return time, bool(_OFFSET.search(text))
                stated.append(text)
        return next(filter(None, (_time(text.removesuffix("Z"), zone) for text in stated)), None), False

    def modified(self, zone: tzinfo) -> datetime | None:
        stated = self.meta.get("article:modified_time") or self.meta.get("datemodified", "")
        return _time(_name(self.json_ld.get("dateModified")) or stated, zone)

    def author(self, selectors: Sequence[str]) -> str | None:
        for selector in selectors:
            credits = self.first([selector])
            writer = _WRITER.search(credits)
            name = _OTHER_CREDIT.split(credits[writer.end() :] if writer else credits)[0].strip(" ,-")
            if 0 < len(name) <= MAX_NAME:
                return name
        names = ", ".join(_names(self.json_ld.get("author"))) or plain_text(self.meta.get("author", ""))
        return None if "://" in names else names[:MAX_NAME] or None

    def section(self, selectors: Sequence[str]) -> str | None:
        stated = self.first(selectors) or _name(self.json_ld.get("articleSection"))
        return (stated or plain_text(self.meta.get("article:section", "")))[:MAX_NAME] or None

    def tags(self, selectors: Sequence[str]) -> tuple[str, ...]:
        names = [node.text() for node in next(filter(None, map(self.tree.css, selectors)), ())]
        if not names:
            keywords = self.meta.get("news_keywords") or self.meta.get("keywords")
            names = ",".join(_names(self.json_ld.get("keywords") or keywords)).split(",")
        tags = (one_line(name).lstrip("# ") for name in names)
        return tuple(dict.fromkeys(tag for tag in tags if 0 < len(tag) <= MAX_NAME))[:MAX_TAGS]

    def first(self, selectors: Sequence[str]) -> str:
        """The text of the first selector that finds any."""
        for selector in selectors:
            node = self.tree.css_first(selector)
            if node and (text := one_line(node.attributes.get("content") or "") or line_of(node)):
                return text[:MAX_TITLE]
        return ""


def _json_ld_articles(scripts: Sequence[LexborNode]) -> Iterator[dict[str, Any]]:
    for script in scripts:
        text = script.text()
        start = _JSON_START.search(text)  # It may be wrapped in a comment, or end with a semicolon.
        try:
            pending = [_JSON.raw_decode(text, start.start() if start else 0)[0]]
        except (ValueError, RecursionError):
            continue
        for thing in pending:
            if isinstance(thing, list):
                pending += thing
            elif isinstance(thing, dict):
                if _ARTICLE_TYPE.search(str(thing.get("@type"))):
                    yield thing
                pending += [thing.get("@graph"), thing.get("mainEntity")]


def _names(value: Any) -> list[str]:
    """JSON-LD gives a value as a string, as an object with a name, or as a list of either."""
    if not value:
        return []
    entries = value if isinstance(value, list) else [value]
    names = (entry.get("name") if isinstance(entry, dict) else entry for entry in entries)
    return [text for name in names if isinstance(name, str) and (text := plain_text(name))]


def _name(value: Any) -> str:
    return next(iter(_names(value)), "")


def _time(text: str, zone: tzinfo) -> datetime | None:
    return plausible_times([parse_time(text, zone)], zone, datetime.now(UTC))[0] if text else None
