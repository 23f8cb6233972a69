"""What a page says about its article: in JSON-LD, in meta tags, and where the selectors point."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, tzinfo
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ringkas.text.dates import parse_time
from scraper.extraction.bylines import MAX_NAME, visible_author, visible_time, writer_in
from scraper.extraction.paragraphs import line_of
from scraper.parsing.text import MAX_TITLE, one_line, plain_text
from scraper.parsing.times import plausible_times

MAX_TAGS = 30

_ARTICLE_TYPE = re.compile(r"Article|Posting")
_TIME_TAGS = (
    *("article:published_time", "og:article:published_time", "og:published_time", "datepublished"),
    *("publishdate", "publish_date", "publish-date", "dtk:publishdate", "content_publisheddate"),
    *("parsely-pub-date", "cxenseparse:recs:publishtime", "dc.date.issued", "dcterms.issued", "pubdate"),
)
_LOOSE_TIME_TAGS = ("dc.date", "dcterms.created", "date")  # also on pages that are no article
_OFFSET = re.compile(r"\d:\d\d(?:\.\d+)? ?(?:Z|[+-]\d\d(?::?\d\d)?)$")
_JSON_START = re.compile(r"(?:(?<!CDATA)\[\s*+)?\{")
_JSON = json.JSONDecoder(strict=False)
_SITE_SUFFIX = re.compile(r" (?:\| [^|]{1,30}|[-–] \w+\.(?:com|co|id)\b.{0,20})$")
_AFTER_ZONE = re.compile(r"(?:(?<=\bWI[BT]\b)|(?<=\bWITA\b)).*")
_AUTHOR_TAGS = ("content_author", "dtk:author", "article:author", "parsely-author", "dc.creator", "author")
_NOT_A_PERSON = re.compile(r"://|\w\.(?:com|co|id|net)\b|\bcyber media\b", re.IGNORECASE)
_NOT_LETTERS = re.compile(r"[\W_]+")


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
        self._things = list(_json_ld_things(scripts))
        self.json_ld = next((one for one in self._things if _ARTICLE_TYPE.search(str(one.get("@type")))), {})

    @property
    def claims_article(self) -> bool:
        """Whether the page declares itself an article. Some sites say `og:type` "article" everywhere."""
        return bool(self.json_ld) or any(name in self.meta for name in _TIME_TAGS)

    @property
    def is_free(self) -> bool:
        """False if the page declares that some of the article is for subscribers."""
        stated = self.json_ld.get("isAccessibleForFree", self.meta.get("isaccessibleforfree"))
        return str(stated).lower() != "false" and self.meta.get("article:content_tier") != "locked"

    def headline(self, title: str) -> LexborNode | None:
        """The element that shows the title, whatever its punctuation."""
        letters = _letters(title)
        for node in self.tree.css("h1, h2")[:20]:
            if _letters(line_of(node)) == letters:
                return node
        plain = (node for node in self.tree.css("div, h3") if node.text(deep=False, strip=True) == title)
        return next(plain, None) if title else None

    def title(self, selectors: Sequence[str]) -> str:
        if selected := self.first(selectors):
            return selected
        if stated := _name(self.json_ld.get("headline")):
            heading = self.headline(stated)  # JSON-LD often has the headline without its punctuation
            return line_of(heading)[:MAX_TITLE] if heading else stated
        # A heading that makes up much of the full title is the headline without the site's name.
        full = plain_text(self.meta.get("og:title", "")) or self.first(["title"])
        headings = [line_of(node)[:MAX_TITLE] for node in self.tree.css("h1, h2")[:20]]
        within = max((heading for heading in headings if heading in full), key=len, default="")
        if 3 * len(within) > len(full):
            return within
        return _SITE_SUFFIX.sub("", full) if "og:title" in self.meta else self.first(["h1"]) or full

    def published(self, selectors: Sequence[str], zone: tzinfo, title: str) -> tuple[datetime | None, bool]:
        """The time, and whether it was machine-readable with an offset."""
        web_pages = (one for one in self._things if one.get("@type") == "WebPage")
        stated = [_name(one.get("datePublished")) for one in (self.json_ld, *web_pages)]
        stated += [self.meta.get(name, "") for name in _TIME_TAGS]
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
        stated += [
            _name(self.json_ld.get("dateCreated")),
            *(self.meta.get(name, "") for name in _LOOSE_TIME_TAGS),
        ]
        times = [time for text in stated if (time := _time(text.removesuffix("Z"), zone))]
        if not any(map(_has_clock, times)) and (heading := self.headline(title)):
            shown = plausible_times([visible_time(heading, zone)], zone, datetime.now(UTC))[0]
            times += [shown] if shown and (not times or times[0].date() == shown.date()) else []
        return max(times, key=_has_clock, default=None), False

    def modified(self, zone: tzinfo) -> datetime | None:
        stated = self.meta.get("article:modified_time") or self.meta.get("datemodified", "")
        return _time(_name(self.json_ld.get("dateModified")) or stated, zone)

    def author(self, selectors: Sequence[str], title: str) -> str | None:
        site = _letters(self.meta.get("og:site_name", ""))
        for name in self._author_candidates(selectors, title):
            if name and not _NOT_A_PERSON.search(name) and _letters(name) != site:
                return name[:MAX_NAME]
        return None

    def _author_candidates(self, selectors: Sequence[str], title: str) -> Iterator[str | None]:
        yield from (writer_in(self.first([selector])) for selector in selectors)
        stated = self.json_ld.get("author")
        # In a graph, the article only refers to its authors.
        by_id = {one["@id"]: one for one in self._things if isinstance(one.get("@id"), str) and "name" in one}
        authors = stated if isinstance(stated, list) else [stated]
        authors = [by_id.get(str(one.get("@id")), one) if isinstance(one, dict) else one for one in authors]
        yield ", ".join(dict.fromkeys(_names(authors)))
        yield from (plain_text(self.meta.get(name, "")) for name in _AUTHOR_TAGS)
        if heading := self.headline(title):
            yield visible_author(heading)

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


def _json_ld_things(scripts: Sequence[LexborNode]) -> Iterator[dict[str, Any]]:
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


def _has_clock(time: datetime) -> bool:
    return bool(time.hour or time.minute)


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()
