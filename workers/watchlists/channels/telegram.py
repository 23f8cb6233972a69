"""A message from a bot, through the Bot API's `sendMessage`, or `sendDocument` for a file."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from ringkas.messages import Message, counted
from scraper.http.proxy import Proxy
from workers.display.controls import one_line
from workers.display.hyperlinks import web_link
from workers.settings.destinations import Telegram, bot_token
from workers.watchlists.channels import DeliveryError, Envelope
from workers.watchlists.channels.posting import as_form, as_json, post
from workers.watchlists.limits import LIMITS
from workers.watchlists.messages import Notification, length, linked, shorten

_LONGEST = 4096  # of the text that is shown; tags and addresses do not count
_LONGEST_CAPTION = 1024
_LIMITS = LIMITS["telegram"]


class _Entry(NamedTuple):
    title: str
    url: str | None
    source: str
    summary: str


class _ResponseParameters(BaseModel):
    retry_after: float | None = None
    migrate_to_chat_id: int | None = None


class _Response(BaseModel):
    ok: bool = False
    description: str = ""
    parameters: _ResponseParameters = _ResponseParameters()


def send(destination: Telegram, envelope: Envelope, proxy: Proxy) -> str | None:
    message, fields = envelope.message, {"chat_id": destination.chat, "parse_mode": "HTML"}
    if message.attachments:
        (file,) = message.attachments  # the outbox has a message for each
        _call(
            destination,
            proxy,
            "sendDocument",
            *as_form(fields | {"caption": _caption(message)}, "document", file),
        )
        return None
    payload = fields | {"text": markup(message), "link_preview_options": {"is_disabled": True}}
    _call(destination, proxy, "sendMessage", as_json(payload), "application/json")
    entries = _entries(message)
    if lost := sum(one != sent for one, sent in zip(entries, _within_link_limit(entries), strict=True)):
        return Message("sent without {links}, for lack of room", links=counted(lost, "link"))
    return None


def _call(destination: Telegram, proxy: Proxy, method: str, body: bytes, content_type: str) -> None:
    url = f"{destination.api.rstrip('/')}/bot{bot_token(destination.token.reveal())}/{method}"
    reply = post(url, body, {"Content-Type": content_type}, destination.timeout_seconds, proxy)
    try:
        answer = _Response.model_validate_json(reply.body)
    except ValidationError:  # a gateway's error page
        answer = _Response()
    if reply.status != 200:
        reply.retry_after = answer.parameters.retry_after or reply.retry_after
        moved = answer.parameters.migrate_to_chat_id
        raise reply.error(answer.description + (f"; set chat = {moved}" if moved else ""))
    if not answer.ok:
        raise DeliveryError("server_error", Message("answered, but not as the Bot API does"))


def markup(message: Notification) -> str:
    """Telegram's HTML, short enough for one message."""
    if entries := _entries(message):
        return _listing(message.heading or message.subject, _within_link_limit(entries))
    return escape(shorten(message.text, _LONGEST))


def _caption(message: Notification) -> str:
    text = shorten(message.text, _LONGEST_CAPTION - length(message.subject) - len("\n\n"))
    return f"<b>{escape(message.subject)}</b>\n\n{escape(text)}".rstrip()


def _entries(message: Notification) -> list[_Entry]:
    if alerts := message.data.get("alerts"):
        return [_Entry(one["title"], one["url"], one["source"], one["summary"]) for one in alerts]
    return [_of_digest(story) for story in message.data.get("stories", ())]


def _within_link_limit(entries: Sequence[_Entry]) -> list[_Entry]:
    """Alerts are packed to fit. A link that still does not is left out, or Telegram would refuse them all."""
    kept: list[_Entry] = []
    for entry in entries:
        fits = _LIMITS.holds_links(one.url for one in (*kept, entry))
        kept.append(entry if fits else entry._replace(url=None))
    return kept


def _of_digest(story: dict[str, Any]) -> _Entry:
    summary = " ".join(sentence["text"] for sentence in story["summary"])
    sources = ", ".join(story["sources"])
    return _Entry(
        one_line(story["headline"]), web_link(story["lead"]["url"]), one_line(sources), one_line(summary)
    )


def _listing(heading: str, entries: Sequence[_Entry]) -> str:
    """Each entry gets an equal share of the length limit. A long list shows only headlines."""
    room = (_LONGEST - length(heading)) // len(entries) - len("\n\n")
    blocks = [f"<b>{escape(heading)}</b>"]
    for entry in entries:
        source = f" ({shorten(entry.source, room // 6)})"
        title = shorten(entry.title, min(300, room - length(source)))
        block = linked(title, entry.url) + escape(source)
        if entry.summary and len(entries) <= (_LIMITS.summaries or 0):
            block += "\n" + escape(shorten(entry.summary, room - length(title + source) - 1))
        blocks.append(block)
    return "\n\n".join(blocks)
