"""Starting, watching and cancelling backfills, and dismissing gaps."""

from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from ringkas.errors import InputError
from storage.database.connection import lock_intake, now
from storage.filters import time_zone
from storage.ingestion import backfill_items, backfills
from storage.ingestion.backfills import IS_GAP, Backfill, State
from workers.actions.transactions import reading, writing
from workers.backfill import progress
from workers.backfill.progress import BackfillProgress, progress_of
from workers.context import Context

_FIRST_DAY = date(1995, 1, 1)  # no portal is older
_FORGOTTEN_AT_ONCE = 200

count_days = reading(progress.count_days)
dismiss_gaps = writing(backfills.dismiss_gaps)


def start_backfill(context: Context, name: str, since: date, until: date | None) -> BackfillProgress:
    """Start a backfill, or find the same one if it was left unfinished. `until` defaults to today."""
    from workers.backfill.steps import index_crawls, sitemap_crawls  # loads the scraper

    today = now().astimezone(time_zone(context.settings.timezone)).date()
    until = min(until or today, today)
    source = next((one for one in context.sources.values() if one.name.lower() == name.lower()), None)
    if source is None:
        followed = ", ".join(context.sources) or "none"
        raise InputError(
            f"the settings have no source {name!r} (they have {followed}); see `ringkas sources`"
        )
    if not (source.indexes or source.sitemaps):
        raise InputError(f"{source.name} has only feeds, which list no past; give it `indexes` or `sitemaps`")
    if not _FIRST_DAY <= since <= until:
        raise InputError(f"--since must be a day from {_FIRST_DAY} to {until}, the last day of the period")
    with context.database.read() as connection:
        for same in backfills.find(
            connection, ~IS_GAP, source=source.name, first_day=since, last_day=until, limit=1
        ):
            if (earlier := progress_of(connection, same)).running:
                return earlier
    with context.database.write() as connection:
        new = Backfill(source=source.name, first_day=since, last_day=until, started_at=now())
        backfill = backfills.add(connection, new)
        crawls = index_crawls(source, source.indexes, backfill) + sitemap_crawls(source, source.sitemaps)
        backfills.add_crawls(connection, backfill, crawls)
    return backfill_progress(context, backfill.id)


@reading
def backfill_progress(connection: Connection, backfill_id: int) -> BackfillProgress:
    if (backfill := backfills.load(connection, backfill_id)).feed:
        raise InputError("{id} is a gap, not a backfill", id=backfill_id)
    return progress_of(connection, backfill)


def cancel_backfill(context: Context, backfill_id: int) -> BackfillProgress:
    """Stop it. The articles that it has fetched stay."""
    if not (standing := backfill_progress(context, backfill_id)).running:
        return standing
    with context.database.write() as connection:
        lock_intake(connection)
        backfill = backfills.load(connection, backfill_id)
        backfills.remove_crawls(connection, backfill_id)
        backfills.save(connection, replace(backfill, state=State.CANCELLED))
    while writing(backfill_items.forget_unfetched)(context, backfill_id, _FORGOTTEN_AT_ONCE):
        pass
    return backfill_progress(context, backfill_id)
