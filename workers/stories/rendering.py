"""A digest as text, Markdown, HTML or JSON. Text from portals is escaped in each."""

import json
import re
import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ringkas.messages import LanguageCode
from ringkas.messages.language import LANGUAGES
from storage.stories.affairs import Affair
from storage.stories.reading import Story, StoryArticle
from storage.stories.summaries import StorySentence
from workers.display.controls import escaped_json, one_line
from workers.display.hyperlinks import web_link
from workers.stories import wording
from workers.stories.digests import Digest

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_TEMPLATES = {"text": "digest.txt", "markdown": "digest.md", "html": "digest.html"}
# Markdown to escape: inline syntax, block openers, and `://`, `www.` and `@`, which some viewers autolink.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&~|#$@!]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE)
_WIDTH = 100
_LONGEST_NAME = 80
_SECOND = timedelta(seconds=1)


def render(digest: Digest, format: str, language: LanguageCode = "en") -> str:
    """`format` is text, markdown, html or json."""
    if format == "json":
        return escaped_json(json.dumps(digest_data(digest, language), ensure_ascii=False, indent=2)) + "\n"
    template = _environment(format, language).get_template(_TEMPLATES[format])
    return template.render(digest=digest, subject=subject(digest, language))


def subject(digest: Digest, language: LanguageCode = "en") -> str:
    """One line that names the digest, as for an e-mail."""
    period = wording.period(digest.since, digest.until, LANGUAGES[language])
    return _line(f"{LANGUAGES[language].translate(digest.title)}, {period}")


def file_stem(digest: Digest) -> str:
    """`digest-2026-08-12-topic-ekonomi`: the period and filters, so that two digests get two names."""
    days = dict.fromkeys(day.date() for day in (digest.since, max(digest.since, digest.until - _SECOND)))
    words = [
        str(word)
        for one, values in digest.filters.given()
        if one.control != "day"
        for word in (one.parameter, *(() if one.value_type is bool else values))
    ]
    name = "-".join(re.findall(r"[a-z0-9]+", " ".join(words).lower()))[:_LONGEST_NAME]
    return "-".join(["digest", *map(str, days), name]).rstrip("-")


def digest_data(digest: Digest, language: LanguageCode = "en") -> dict[str, Any]:
    """The JSON form, as plain values."""
    return {
        "title": LANGUAGES[language].translate(digest.title),
        "since": digest.since.isoformat(),
        "until": digest.until.isoformat(),
        "filters": asdict(digest.filters),
        "totals": {"articles": digest.articles, "stories": digest.stories, "sources": digest.sources},
        "stories": [
            story_data(entry.story, entry.summary)
            | {"related": list(map(story_data, entry.affair.stories[1:])), "affair": _totals(entry.affair)}
            for entry in digest.entries
        ],
        "rising": [asdict(term) for term in digest.rising],
    }


def story_data(story: Story, summary: Sequence[StorySentence] | None = None) -> dict[str, Any]:
    data = as_data(story)
    return data if summary is None else data | {"summary": [asdict(sentence) for sentence in summary]}


def as_data(value: "DataclassInstance") -> dict[str, Any]:
    """A story, affair or timeline as plain values for JSON."""
    return asdict(value, dict_factory=_plain)


def _totals(affair: Affair) -> dict[str, Any]:
    return {"id": affair.id, "names": affair.names, "articles": affair.articles, "sources": affair.sources}


def _plain(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value.isoformat() if isinstance(value, date) else value for name, value in fields}


def _line(value: object) -> str:
    return one_line(str(value))


def _markdown(value: object) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _line(value))


def _wrap(text: str, indent: int) -> str:
    width = max(min(shutil.get_terminal_size((_WIDTH, 0)).columns, _WIDTH), 40)
    return f"\n{' ' * indent}".join(textwrap.wrap(_line(text), width - indent, break_on_hyphens=False))


def _one_by_source(affair: Affair) -> list[StoryArticle]:
    """For each source, a report of the largest story that it covered: that story's lead, else its latest."""
    best = {one.source: one for story in reversed(affair.stories) for one in (*story.timeline, story.lead)}
    return [best[source] for source in affair.sources if source in best]


@cache
def _environment(format: str, language: LanguageCode) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=format == "html",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    LANGUAGES[language].install(environment)
    environment.filters |= {"line": _line, "md": _markdown, "link": web_link, "wrap": _wrap}
    environment.globals |= {
        "language": LANGUAGES[language],
        "wording": wording,
        "one_by_source": _one_by_source,
    }
    return environment
