"""What a message says, whichever way it is sent. What portals wrote stays text in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, TypedDict

from storage.results.base import Analysed
from storage.results.summary import SUMMARY
from storage.results.topic import TOPIC
from workers.display.controls import one_line
from workers.display.hyperlinks import web_link

_LONGEST_SUBJECT = 200
_LONGEST_TITLE = 300
_LONGEST_SUMMARY = 2000
_QUIET = "font:13px/1.5 Helvetica,Arial,sans-serif;color:#555"


class Alert(TypedDict):
    """A new story, as its first matching article tells it. A webhook gets exactly this."""

    story_id: int
    article_id: int
    title: str
    url: str | None
    source: str
    published_at: str | None
    topic: str
    summary: str


@dataclass(frozen=True, slots=True)
class Message:
    type: str  # watchlist.matched, digest.ready or test
    subject: str
    text: str
    html: str
    data: dict[str, Any]


def alert_of(result: Analysed, story_id: int) -> Alert:
    article, summary = result.article, result[SUMMARY].text
    return Alert(
        story_id=story_id,
        article_id=article.id,
        title=shorten(one_line(article.title or summary), _LONGEST_TITLE),
        url=web_link(article.url),
        source=shorten(one_line(article.source), 100),
        published_at=article.published_at.isoformat() if article.published_at else None,
        topic=one_line(result[TOPIC].topic),
        summary=shorten(one_line(summary), _LONGEST_SUMMARY),
    )


def subject_of(watchlist: str, alerts: Sequence[Alert]) -> str:
    count = f"{len(alerts)} new stories: " if len(alerts) > 1 else ""
    return as_subject(f"[{watchlist}] {count}{alerts[0]['title']}")


def as_subject(text: str) -> str:
    return shorten(one_line(text), _LONGEST_SUBJECT)


def message_of(watchlist: str, alerts: Sequence[Alert]) -> Message:
    text = "\n\n".join(
        "\n".join(filter(None, (alert["title"], _byline(alert), alert["summary"], alert["url"])))
        for alert in alerts
    )
    html = (
        '<!doctype html>\n<html lang="id"><body>\n'
        '<div style="max-width:680px;font:16px/1.45 Georgia,serif;overflow-wrap:anywhere">\n'
        f'<p style="{_QUIET}">Watchlist: {escape(watchlist)}</p>\n'
        f"{''.join(map(_html, alerts))}</div>\n</body></html>\n"
    )
    data = {"watchlist": watchlist, "alerts": list(alerts)}
    return Message("watchlist.matched", subject_of(watchlist, alerts), text, html, data)


def linked(text: str, url: str | None) -> str:
    return f'<a href="{escape(url)}">{escape(text)}</a>' if url else escape(text)


def length(text: str) -> int:
    """In UTF-16 units, as Telegram counts: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def shorten(text: str, limit: int) -> str:
    """To this `length` at most, in whole characters."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def _byline(alert: Alert) -> str:
    return f"{alert['source']} · {alert['topic']} · story {alert['story_id']}"


def _html(alert: Alert) -> str:
    return (
        f'<h2 style="font-size:19px;margin:18px 0 4px">{linked(alert["title"], alert["url"])}</h2>\n'
        f'<p style="margin:0 0 4px">{escape(alert["summary"])}</p>\n'
        f'<p style="{_QUIET};margin:0">{escape(_byline(alert))}</p>\n'
    )
