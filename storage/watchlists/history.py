"""The state of queued and sent messages. A `detail` may name a host or a recipient, but never a secret."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Select, and_, case, func, select

from storage.queue.jobs import Kind
from storage.tables.watchlists import deliveries
from storage.tables.work import jobs

_WITH_JOBS = deliveries.outerjoin(jobs, and_(jobs.c.kind == Kind.DELIVER, jobs.c.subject == deliveries.c.id))
_STATE = case(
    (deliveries.c.sent_at.is_not(None), "sent"),
    (jobs.c.due_at.is_(None), "parked"),
    (jobs.c.cause.is_not(None), "retrying"),
    else_="waiting",
)
_RECORDS: Select[*tuple[Any, ...]] = select(
    *deliveries.c["id", "destination", "watchlist", "subject", "alerts", "created_at", "sent_at"],
    _STATE,
    *jobs.c["due_at", "cause"],
    func.coalesce(jobs.c.detail, deliveries.c.remark),
).select_from(_WITH_JOBS)


@dataclass(frozen=True, slots=True)
class DeliveryRecord:
    """One message: some alerts of one watchlist, or a digest, for which `watchlist` is None."""

    id: int
    destination: str
    watchlist: str | None
    subject: str
    alerts: int
    created_at: datetime
    sent_at: datetime | None
    state: str  # waiting, retrying, parked or sent
    next_try_at: datetime | None
    cause: str | None
    detail: str | None


def recent_deliveries(
    connection: Connection, watchlist: str | None = None, limit: int = 20
) -> list[DeliveryRecord]:
    """The latest messages, newest first. Given a watchlist, only its story alerts."""
    statement = _RECORDS if watchlist is None else _RECORDS.where(deliveries.c.watchlist == watchlist)
    rows = connection.execute(statement.order_by(deliveries.c.id.desc()).limit(limit))
    return [DeliveryRecord(*row) for row in rows]


def deliveries_with(connection: Connection, key: str) -> list[DeliveryRecord]:
    """The copies of one message, one for each destination."""
    rows = connection.execute(_RECORDS.where(deliveries.c.key == key).order_by(deliveries.c.id))
    return [DeliveryRecord(*row) for row in rows]


def count_deliveries(connection: Connection) -> defaultdict[str, Counter[str]]:
    """For each destination, how many of the messages on record are in each state."""
    states = select(deliveries.c.destination, _STATE.label("state")).select_from(_WITH_JOBS).subquery()
    counts = defaultdict[str, Counter[str]](Counter)
    for destination, state, count in connection.execute(
        select(states.c.destination, states.c.state, func.count()).group_by(*states.c)
    ):
        counts[destination][state] = count
    return counts
