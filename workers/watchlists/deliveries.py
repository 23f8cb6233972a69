"""Puts messages into the outbox, in the caller's transaction. The deliver stage sends them."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection

from ringkas.messages.language import LANGUAGES, Language
from storage.database.connection import now
from storage.watchlists import matches, outbox
from storage.watchlists.outbox import Delivery
from workers.settings.root import Settings
from workers.watchlists.limits import KEPT, limits_of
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
    outbox.lock(connection)
    served = outbox.destinations_with(connection, destinations, key)
    whole = Notification("digest.ready", as_subject(subject), text, html, data)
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
        for number, part in enumerate(_parts(whole, limits_of(settings, name).summaries), 1)
    ]
    outbox.save(connection, new)
    forget_old(connection)


def queue_stories(connection: Connection, settings: Settings, alerts: Mapping[str, list[Alert]]) -> None:
    """Queue each watchlist's alerts for its destinations, in an unsent message if one has room."""
    routes = [
        (name, watchlist.name)
        for watchlist in settings.watchlists
        if watchlist.alerts and watchlist.name in alerts
        for name in dict.fromkeys(watchlist.destinations)
    ]
    if not routes:
        return
    capacity = {name: limits_of(settings, name).alerts for name, _ in routes}
    unsealed = outbox.unsealed(connection, capacity, alerts, max(capacity.values()))
    waiting = {(one.destination, one.watchlist): one for one in unsealed}
    language = LANGUAGES[settings.language]
    outbox.save(
        connection,
        [
            message
            for name, watchlist in routes
            for message in _pack(
                name, watchlist, alerts[watchlist], waiting.get((name, watchlist)), capacity[name], language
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
    capacity: int,
    language: Language,
) -> Iterator[Delivery]:
    while alerts:
        if waiting is None or waiting.alerts >= capacity:
            key = f"alert-{secrets.token_hex(12)}"
            waiting = Delivery(
                destination=destination,
                watchlist=watchlist,
                key=key,
                subject="",
                content=[],
                created_at=now(),
            )
        room = capacity - waiting.alerts
        content, alerts = [*waiting.content, *alerts[:room]], alerts[room:]
        waiting = replace(
            waiting, subject=subject_of(watchlist, content, language), content=content, alerts=len(content)
        )
        yield waiting


def _parts(digest: Notification, size: int | None) -> list[Notification]:
    stories = digest.data.get("stories", [])
    if size is None or len(stories) <= size:
        return [digest]
    groups = [stories[start : start + size] for start in range(0, len(stories), size)]
    return [
        replace(
            digest, subject=f"{digest.subject} ({n}/{len(groups)})", data=digest.data | {"stories": group}
        )
        for n, group in enumerate(groups, 1)
    ]
