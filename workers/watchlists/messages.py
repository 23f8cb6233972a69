"""The content of alerts, for every channel. Text from portals is escaped in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NotRequired, TypedDict

from ringkas.messages.language import Language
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
    """A new story, described by its first matching article. Webhooks receive these fields."""

    story_id: int
    article_id: int
    title: str
    url: str | None
    source: str
    published_at: str | None
    topic: str
    summary: str
    tone: NotRequired[str]  # where the watchlist alerts only on negative news


class Attachment(TypedDict):
    """A file, in a form that the outbox and a webhook can hold as JSON."""

    name: str
    media_type: str
    base64: str


@dataclass(frozen=True, slots=True)
class Notification:
    type: str  # watchlist.matched, watchlist.spiked, digest.ready, report.ready or test
    subject: str
    text: str
    html: str
    data: dict[str, Any]
    heading: str = ""  # above a list of alerts, where the channel has no subject line
    attachments: Sequence[Attachment] = ()


def alert_of(result: Analysed, story_id: int) -> Alert:
    article, summary = result.article, result[SUMMARY].text
    return Alert(
        story_id=story_id,
        article_id=article.id,
        title=shorten(one_line(article.title or summary), _LONGEST_TITLE),
        url=web_link(article.url),
        source=shorten(one_line(article.source), 100),
        published_at=article.published_at.isoformat() if article.published_at else None,
        topic=one_line(article.label or result[TOPIC].topic),
        summary=shorten(one_line(summary), _LONGEST_SUMMARY),
    )


def subject_of(watchlist: str, alerts: Sequence[Alert], language: Language) -> str:
    count = f"{_new_stories(alerts, language)}: " if len(alerts) > 1 else ""
    return as_subject(f"[{watchlist}] {count}{alerts[0]['title']}")


def as_subject(text: str) -> str:
    return shorten(one_line(text), _LONGEST_SUBJECT)


def notification_of(watchlist: str, alerts: Sequence[Alert], language: Language) -> Notification:
    text = "\n\n".join(
        "\n".join(filter(None, (alert["title"], _byline(alert, language), alert["summary"], alert["url"])))
        for alert in alerts
    )
    html = (
        '<!doctype html>\n<html lang="id"><body>\n'
        '<div style="max-width:680px;font:16px/1.45 Georgia,serif;overflow-wrap:anywhere">\n'
        f'<p style="{_QUIET}">{language.say("Watchlist")}: {escape(watchlist)}</p>\n'
        f"{''.join(_html(alert, language) for alert in alerts)}</div>\n</body></html>\n"
    )
    data = {"watchlist": watchlist, "alerts": list(alerts)}
    heading = f"{watchlist}: {_new_stories(alerts, language)}" if len(alerts) > 1 else watchlist
    return Notification(
        "watchlist.matched", subject_of(watchlist, alerts, language), text, html, data, heading
    )


def linked(text: str, url: str | None) -> str:
    return f'<a href="{escape(url)}">{escape(text)}</a>' if url else escape(text)


def length(text: str) -> int:
    """In UTF-16 units, as Telegram counts: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def shorten(text: str, limit: int) -> str:
    """Cut to at most `limit` UTF-16 units, without splitting a character."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def _byline(alert: Alert, language: Language) -> str:
    story = language.say("story {id}", id=alert["story_id"])
    tone = [language.term(alert["tone"])] if "tone" in alert else []
    return " · ".join((alert["source"], language.topic(alert["topic"]), *tone, story))


def _new_stories(alerts: Sequence[Alert], language: Language) -> str:
    return language.counted(len(alerts), "new story", "new stories")


def _html(alert: Alert, language: Language) -> str:
    return (
        f'<h2 style="font-size:19px;margin:18px 0 4px">{linked(alert["title"], alert["url"])}</h2>\n'
        f'<p style="margin:0 0 4px">{escape(alert["summary"])}</p>\n'
        f'<p style="{_QUIET};margin:0">{escape(_byline(alert, language))}</p>\n'
    )
