"""The record of sudden rises in a watchlist's volume."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, insert, select

from storage.tables.watchlists import spikes

_COLUMNS = spikes.c["id", "since", "until", "articles", "usual"]


@dataclass(frozen=True, slots=True)
class Spike:
    id: int
    since: datetime
    until: datetime  # when it was noticed
    articles: int
    usual: float  # in the same hours of earlier days

    @property
    def message_key(self) -> str:
        return f"spike-{self.id}-{self.until:%Y%m%dT%H%M%S}"


def record_spike(
    connection: Connection, watchlist: str, since: datetime, until: datetime, articles: int, usual: float
) -> Spike:
    row = {"watchlist": watchlist, "since": since, "until": until, "articles": articles, "usual": usual}
    return Spike(*connection.execute(insert(spikes).returning(*_COLUMNS), row).one())


def latest_spikes(connection: Connection, watchlist: str, limit: int) -> list[Spike]:
    statement = select(*_COLUMNS).filter_by(watchlist=watchlist).order_by(spikes.c.until.desc()).limit(limit)
    return [Spike(*row) for row in connection.execute(statement)]
