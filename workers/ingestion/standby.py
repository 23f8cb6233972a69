"""Sitemaps beside a feed: checked rarely, and polled regularly if the feed fails or they list more."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from scraper.listings.items import Item
from storage.archive import articles
from storage.database.connection import now
from storage.ingestion import feeds
from storage.ingestion.feeds import Feed
from storage.queue.jobs import Priority
from workers.context import Context
from workers.ingestion.pace import LISTED_LATE
from workers.ingestion.routes import feeds_beside


@dataclass(frozen=True, slots=True)
class Role:
    """The priority of a listing's polls. On standby, `covered_until` is how far its feeds have been read."""

    priority: Priority
    covered_until: datetime | None = None


def role_of(connection: Connection, context: Context, feed: Feed) -> Role:
    source = context.sources[feed.source]
    urls = feeds_beside(source, feeds.lineage(connection, feed)[-1].url)
    if not urls:
        return Role(Priority.FRESH)
    beside = feeds.load_by_url(connection, feed.source, urls)
    polled = [one for one in beside if one.read_at]
    if feeds.any_failing(connection, beside) or any(is_useless(context, one) for one in polled):
        return Role(Priority.FRESH)
    if feed.lists_more:
        return Role(feeds.SUPPLEMENT)
    return Role(feeds.STANDBY, min((one.read_at for one in beside if one.read_at), default=None))


def lists_more(connection: Connection, feed: Feed, role: Role, unseen: Sequence[Item]) -> bool:
    """Whether a standby sitemap has gained an article that its feeds should have listed by now."""
    if not (role.covered_until and feed.read_at):  # a first reading also lists what predates the source
        return False
    limit = role.covered_until - LISTED_LATE
    overdue = [item for item in unseen if (item.published_at or item.modified_at or limit) <= limit]
    known = articles.find_by_keys(connection, [key for item in overdue for key in item.keys])
    return any(known.keys().isdisjoint(item.keys) for item in overdue)


def is_useless(context: Context, feed: Feed) -> bool:
    """Whether a feed that answers has failed all the same: its links lead nowhere, or it has frozen."""
    silence = timedelta(hours=context.settings.silent_hours)
    return bool(feed.unusable) or not feed.newest_item_at or now() - feed.newest_item_at > silence
