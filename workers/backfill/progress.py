"""How far a requested backfill has come, and what it has found for each day."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import Connection

from ringkas.messages import Message
from storage.ingestion import backfill_items, backfills
from storage.ingestion.backfills import Backfill, Crawl, State
from workers.display.logs import redact

_LISTING_ZONE = "Asia/Jakarta"


@dataclass(frozen=True, slots=True)
class BackfillProgress:
    id: int
    source: str
    since: date
    until: date
    state: str  # listing, fetching, done, partial (some days were not read or reached) or cancelled
    listed: float  # the share of the archive that has been read, from 0 to 1
    found: int
    done: int
    problems: list[str]

    @property
    def running(self) -> bool:
        return self.state in {"listing", "fetching"}


@dataclass(frozen=True, slots=True)
class DayCount:
    day: date | None  # None for the articles that turned out to be from outside the period
    found: int
    whole: int
    teasers: int
    pruned: int  # stored once and deleted since, so not fetched again


def progress_of(connection: Connection, backfill: Backfill) -> BackfillProgress:
    crawls = backfills.crawls_of(connection, backfill.id)
    found = backfill_items.count_found(connection, backfill.id)
    pending = backfill_items.count_pending(connection, backfill.id)
    problems = list(_problems(crawls))
    state = backfill.state
    if state == State.LISTED:
        if not pending and not any(crawl.reached for crawl in crawls):
            problems += _unreached(connection, backfill)
            if any(crawl.day for crawl in crawls) and not any(one.listed or one.problem for one in crawls):
                problems.append(Message("its index pages list no article at all; check the `links` selector"))
        state = "fetching" if pending else "partial" if problems else "done"
    days = (backfill.last_day - backfill.first_day).days + 1
    shares = [one.done or (one.day and (backfill.last_day - one.day).days / days) or 0 for one in crawls]
    listed = min(sum(shares) / len(shares), 1) if shares else 1
    done = max(found - pending, 0)
    period = backfill.first_day, backfill.last_day
    return BackfillProgress(backfill.id, backfill.source, *period, str(state), listed, found, done, problems)


def count_days(connection: Connection, backfill_id: int, zone: str) -> list[DayCount]:
    """A row for every day of the period, so that a day with nothing shows."""
    backfill = backfills.load(connection, backfill_id)
    length = (backfill.last_day - backfill.first_day).days + 1
    counts: dict[date | None, Counter[str | None]] = {
        backfill.first_day + timedelta(days): Counter() for days in range(length)
    }
    for day, content, count in backfill_items.count_by_day(connection, backfill_id, zone):
        counts.setdefault(day if day in counts else None, Counter())[content] += count
    return [DayCount(day, one.total(), one["full"], one["teaser"], one[None]) for day, one in counts.items()]


def _unreached(connection: Connection, backfill: Backfill) -> Iterator[str]:
    """Name the days before the first that has an article, for an archive that lists nothing older."""
    days = [one.day for one in count_days(connection, backfill.id, _LISTING_ZONE) if one.day and one.found]
    if not days:
        yield Message(
            "the archive does not reach {first} to {last}",
            first=str(backfill.first_day),
            last=str(backfill.last_day),
        )
    elif days[0] > backfill.first_day:
        yield Message(
            "the archive does not reach {first} to {last}, and may lack the start of {next}",
            first=str(backfill.first_day),
            last=str(days[0] - timedelta(days=1)),
            next=str(days[0]),
        )


def _problems(crawls: Sequence[Crawl]) -> Iterator[str]:
    covered = any(crawl.reached for crawl in crawls)
    for crawl in crawls:
        if crawl.failed_days:
            days = ", ".join(crawl.failed_days)
            yield Message("the index could not be read for {days}: {detail}", days=days, detail=crawl.problem)
        elif crawl.problem:
            yield Message("a listing could not be read to its end: {detail}", detail=crawl.problem)
        elif crawl.done and crawl.undated and not covered:
            yield Message(
                "{count:,} link(s) in {url} state no date, and were left out",
                count=crawl.undated,
                url=redact(crawl.url),
            )
