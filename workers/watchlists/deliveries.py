"""Puts messages into the outbox, in the caller's transaction. The deliver stage sends them."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection

from ringkas.messages.language import Language
from storage.database.connection import now
from storage.watchlists import matches, outbox
from storage.watchlists.outbox import Delivery
from workers.settings.root import Settings
from workers.settings.watchlists import WatchlistSettings
from workers.watchlists.definitions import language_of
from workers.watchlists.limits import KEPT, ChannelLimits, limits_of
from workers.watchlists.messages import Alert, Notification, as_subject, subject_of


def queue_message(
    connection: Connection,
    settings: Settings,
    destinations: Sequence[str],
    key: str,
    subject: str,
    text: str,
    html: str,
    data: dict[str, Any],
) -> None:
    """Queue a digest for each destination that has not had one with this key (letters, digits and hyphens).

    `data` is the digest's JSON form. Mail shows `text` and `html`, and the other channels use `data`.
    """
    digest = Notification("digest.ready", as_subject(subject), text, html, data)
    queue_notification(connection, settings, destinations, key, digest)


def queue_notification(
    connection: Connection, settings: Settings, destinations: Sequence[str], key: str, whole: Notification
) -> None:
    """Queue it for each destination that has not had this key, in as many messages as the channel needs."""
    outbox.lock(connection)
    served = outbox.destinations_with(connection, destinations, key)
    new = [
        Delivery(
            destination=name,
            key=key if number == 1 else f"{key}-{number}",
            subject=part.subject,
            content=asdict(part),
            created_at=now(),
        )
        for name in dict.fromkeys(destinations)
        if name not in served
        for number, part in enumerate(_parts(whole, limits_of(settings, name)), 1)
    ]
    outbox.save(connection, new)
    forget_old(connection)


def queue_stories(
    connection: Connection,
    settings: Settings,
    watchlists: Sequence[WatchlistSettings],
    alerts: Mapping[str, list[Alert]],
) -> None:
    """Queue each watchlist's alerts for its destinations, in an unsent message if one has room."""
    routes = [
        (name, watchlist.name)
        for watchlist in watchlists
        if watchlist.alerts
        for name in dict.fromkeys(watchlist.destinations)
    ]
    if not routes:
        return
    limits = {name: limits_of(settings, name) for name, _ in routes}
    unsealed = outbox.unsealed(connection, limits, alerts)
    waiting = {(one.destination, one.watchlist): one for one in unsealed}
    languages = {one.name: language_of(settings, one) for one in watchlists}
    outbox.save(
        connection,
        [
            message
            for name, watchlist in routes
            for message in _pack(
                name,
                watchlist,
                alerts[watchlist],
                waiting.get((name, watchlist)),
                limits[name],
                languages[watchlist],
            )
        ],
    )


def forget_old(connection: Connection) -> None:
    """Delete old matches and deliveries. Every writer calls this, so no schedule is needed."""
    matches.forget(connection, now() - KEPT)
    outbox.forget(connection, now() - KEPT)


def _pack(
    destination: str,
    watchlist: str,
    alerts: list[Alert],
    waiting: Delivery | None,
    limits: ChannelLimits,
    language: Language,
) -> Iterator[Delivery]:
    while alerts:
        if waiting is None or not (room := _room(waiting.content, alerts, limits)):
            key = f"alert-{secrets.token_hex(12)}"
            waiting = Delivery(
                destination=destination,
                watchlist=watchlist,
                key=key,
                subject="",
                content=[],
                created_at=now(),
            )
            room = max(1, _room([], alerts, limits))
        content, alerts = [*waiting.content, *alerts[:room]], alerts[room:]
        waiting = replace(
            waiting, subject=subject_of(watchlist, content, language), content=content, alerts=len(content)
        )
        yield waiting


def _room(held: list[Alert], alerts: list[Alert], limits: ChannelLimits) -> int:
    """How many of the next alerts fit into a message that holds some already."""
    urls = [alert["url"] for alert in (*held, *alerts[: max(0, limits.alerts - len(held))])]
    while len(urls) > len(held) and not limits.holds_links(urls):
        urls.pop()
    return len(urls) - len(held)


def _parts(whole: Notification, limits: ChannelLimits) -> list[Notification]:
    if limits.files and len(whole.attachments) > limits.files:
        first, *others = _groups(whole.attachments, limits.files)
        return [
            replace(whole, attachments=first),
            *(replace(whole, text="", attachments=group) for group in others),
        ]
    stories = whole.data.get("stories", [])
    if limits.summaries is None or len(stories) <= limits.summaries:
        return [whole]
    groups = _groups(stories, limits.summaries)
    return [
        replace(whole, subject=f"{whole.subject} ({n}/{len(groups)})", data=whole.data | {"stories": group})
        for n, group in enumerate(groups, 1)
    ]


def _groups(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
