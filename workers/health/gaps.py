"""Gaps in feeds, as the status shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from ringkas.messages import Message
from storage.filters import time_zone
from storage.ingestion.backfills import Backfill, State
from workers.display.logs import redact
from workers.display.shell import for_shell
from workers.health.problems import Problem
from workers.settings.root import Settings


@dataclass(frozen=True, slots=True)
class Gap:
    """A period whose articles scrolled off a feed between two polls."""

    id: int
    source: str
    feed: str
    since: datetime
    until: datetime
    state: str  # filling, filled or unfilled
    reason: str | None

    @classmethod
    def of(cls, gap: Backfill) -> Self:
        state = "filling" if gap.state == State.LISTING else gap.state
        period = gap.gap_start or gap.started_at, gap.gap_end or gap.started_at
        return cls(gap.id, gap.source, redact(gap.feed or ""), *period, state, gap.reason)


def gap_problems(gaps: Sequence[Gap], settings: Settings) -> Iterator[Problem]:
    """Those of one source."""
    if unfilled := [gap for gap in gaps if gap.state == "unfilled"]:
        message = Message(
            "its feed overflowed, and articles {period} may be missing: {reason}",
            period=_period(unfilled, settings),
            reason=unfilled[0].reason,
        )
        since, until = _ends(unfilled, settings)
        remedy = Message(
            "With working `indexes` or `sitemaps`, `ringkas backfill {arguments}` collects them. "
            "`ringkas status --dismiss {id}` ends this warning.",
            arguments=f"{for_shell(unfilled[0].source)} --since {since:%Y-%m-%d} --until {until:%Y-%m-%d}",
            id=unfilled[0].id if len(unfilled) == 1 else "all",
        )
        yield Problem("overflowed", message, remedy)
    if filling := [gap for gap in gaps if gap.state == "filling"]:
        message = Message(
            "its feed overflowed, and articles {period} are being looked for",
            period=_period(filling, settings),
        )
        yield Problem("filling", message, Message("The running pipeline does this by itself."))


def _ends(gaps: Sequence[Gap], settings: Settings) -> tuple[datetime, datetime]:
    zone = time_zone(settings.timezone)
    return min(gap.since for gap in gaps).astimezone(zone), max(gap.until for gap in gaps).astimezone(zone)


def _period(gaps: Sequence[Gap], settings: Settings) -> str:
    since, until = (f"{end:%Y-%m-%d %H:%M}" for end in _ends(gaps, settings))
    if len(gaps) == 1:
        return Message("from {since} to {until}", since=since, until=until)
    return Message(
        "of {count:,} periods between {since} and {until}", count=len(gaps), since=since, until=until
    )
