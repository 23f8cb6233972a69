"""The outbox. Each unsent message has a job, whose site is its destination."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from storage.database.connection import now, serialize
from storage.queue import jobs
from storage.queue.jobs import Job, Kind
from storage.tables.watchlists import deliveries
from storage.tables.work import jobs as job_rows


@dataclass(frozen=True, slots=True, kw_only=True)
class Delivery:
    destination: str
    key: str
    subject: str
    content: Any
    created_at: datetime
    watchlist: str | None = None
    alerts: int = 0
    sealed_at: datetime | None = None
    sent_at: datetime | None = None
    id: int = 0  # given by the store


_NAMES = tuple(field.name for field in fields(Delivery))
_ALL = select(*deliveries.c[_NAMES])
_LATEST_UNSEALED = (
    select(func.max(deliveries.c.id))
    .where(
        deliveries.c.destination.in_(bindparam("destinations")),
        deliveries.c.watchlist.in_(bindparam("watchlists")),
        deliveries.c.sealed_at.is_(None),
    )
    .group_by(*deliveries.c["destination", "watchlist"])
    .correlate(None)
)
_UNSEALED = _ALL.where(
    deliveries.c.id.in_(_LATEST_UNSEALED),
    deliveries.c.sealed_at.is_(None),  # PostgreSQL checks this again after waiting for the row's lock
).with_for_update()
_ADD = insert(deliveries).returning(deliveries.c.id, sort_by_parameter_order=True)
_CHANGE = update(deliveries).where(deliveries.c.id == bindparam("delivery_id"))
_FORGET = delete(deliveries).where(deliveries.c.created_at < bindparam("before")).returning(deliveries.c.id)


def site_of(destination: str) -> str:
    """A destination's name in the queue. The space keeps it distinct from any host name."""
    return f"destination {destination}"


def lock(connection: Connection) -> None:
    """Nobody else records matches or adds messages until the commit."""
    serialize(connection, "outbox")


def unsealed(
    connection: Connection, destinations: Collection[str], watchlists: Collection[str]
) -> list[Delivery]:
    """Lock the latest message for each destination and watchlist, if it has not been tried yet."""
    wanted = {"destinations": list(destinations), "watchlists": list(watchlists)}
    return [Delivery(**row) for row in connection.execute(_UNSEALED, wanted).mappings()]


def destinations_with(connection: Connection, destinations: Collection[str], key: str) -> set[str]:
    """Those that have been given a message with this key."""
    chosen = deliveries.c.destination.in_(destinations), deliveries.c.key == key
    return set(connection.scalars(select(deliveries.c.destination).where(*chosen)))


def save(connection: Connection, messages: Sequence[Delivery]) -> None:
    """Store new messages with their jobs, and what was added to unsealed ones."""
    grown = [
        {"delivery_id": one.id, "subject": one.subject, "content": one.content, "alerts": one.alerts}
        for one in messages
        if one.id
    ]
    if grown:
        connection.execute(_CHANGE, grown)
    if new := [one for one in messages if not one.id]:
        rows = [{name: getattr(one, name) for name in _NAMES if name != "id"} for one in new]
        added = list(zip(new, connection.scalars(_ADD, rows), strict=True))
        for name in sorted({one.destination for one in new}):
            ids = [number for one, number in added if one.destination == name]
            jobs.enqueue(connection, Kind.DELIVER, ids, site=site_of(name))


def load(connection: Connection, delivery_id: int) -> Delivery | None:
    row = connection.execute(_ALL.where(deliveries.c.id == delivery_id)).mappings().first()
    return Delivery(**row) if row else None


def seal(connection: Connection, delivery_id: int) -> None:
    """Freeze the message's content, so that every retry sends the same message under the same key."""
    connection.execute(
        _CHANGE.where(deliveries.c.sealed_at.is_(None)), {"delivery_id": delivery_id, "sealed_at": now()}
    )


def mark_sent(connection: Connection, delivery_id: int, remark: str | None) -> None:
    changes = {"sent_at": now(), "content": None, "remark": remark}
    connection.execute(_CHANGE, {"delivery_id": delivery_id, **changes})


def last_sealed(connection: Connection, destination: str, watchlist: str | None) -> datetime | None:
    """When the watchlist's latest message to the destination was first tried."""
    latest = select(func.max(deliveries.c.sealed_at)).filter_by(destination=destination, watchlist=watchlist)
    moment: datetime | None = connection.scalar(latest)
    return moment


def due_ahead_of(connection: Connection, job: Job, delivery: Delivery) -> datetime | None:
    """The latest due time of the messages queued before this one and after the last one sent."""
    sent = select(deliveries.c.id).where(
        deliveries.c.destination == delivery.destination, deliveries.c.sent_at.is_not(None)
    )
    latest = connection.scalar(sent.order_by(deliveries.c.sent_at.desc()).limit(1)) or 0
    earlier = job_rows.c.subject > latest, job_rows.c.subject < job.subject
    statement = select(func.max(job_rows.c.due_at)).filter_by(kind=Kind.DELIVER.value, site=job.site)
    moment: datetime | None = connection.scalar(statement.where(*earlier))
    return moment


def forget(connection: Connection, before: datetime) -> None:
    """Delete the messages made before then, sent or not."""
    jobs.cancel(connection, [Kind.DELIVER], connection.scalars(_FORGET, {"before": before}).all())
