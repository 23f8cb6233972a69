"""What "latest" means here. It is reckoned from the newest match, so that an old archive has news too."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from storage.database import now
from storage.filters import Filters
from storage.search.hits import search
from workers.stories.periods import with_period


def newest_match(connection: Connection, filters: Filters) -> datetime:
    """Just after it, or now if there is none. The search index finds even a rare word's at once."""
    moment = now()
    # One article that is dated next year must not hide all the others.
    past = filters if filters.since or filters.until else replace(filters, until=moment.isoformat())
    hits = search(connection, past, limit=1).hits
    return min(moment, hits[0].dated_at + timedelta(microseconds=1)) if hits else moment


def latest_period(connection: Connection, filters: Filters) -> Filters:
    """The filters with their period fixed. Where they have none, it is the day up to the newest match."""
    if not filters.since and not filters.until:
        filters = replace(filters, until=newest_match(connection, filters).isoformat())
    return with_period(filters, now())
