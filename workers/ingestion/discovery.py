"""From listed items to articles: new ones are stored as teasers, and corrected ones are fetched again."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime, time, timedelta

from sqlalchemy import Connection

from ringkas.text.dates import WIB
from scraper.identity import region_of, site_of
from scraper.listings.items import Item
from scraper.sources import Source
from storage.archive import articles
from storage.archive.articles import Article
from storage.database.connection import now
from storage.queue import jobs
from storage.queue.jobs import Kind, Priority
from workers.ingestion.corrections import apply_feed_update, needs_reading

_FRESH = timedelta(hours=6)  # newer than this goes ahead of a sitemap's backlog
_NOON = time(12, tzinfo=WIB)


def discover(
    connection: Connection,
    source: Source,
    items: Sequence[Item],
    edited: Collection[str],
    backlog: Priority = Priority.ARCHIVE,
) -> int:
    """Take in items that are new to a feed, or whose keys are `edited`. Returns how many articles are new.

    Those that are no longer fresh are fetched at the priority `backlog`.
    """
    added, known = _add_unknown(connection, source, items, "feed")
    _queue(connection, source, added.items(), lambda item: _priority(item, backlog))
    if known:
        stored = articles.load(connection, known).values()
        _take_over(connection, source, [one for one in stored if one.origin == "backfill"], known)
        _correct(connection, source, stored, known, edited)
    return len(added)


def discover_past(
    connection: Connection, source: Source, items: Sequence[Item], origin: str, priority: Priority
) -> int:
    """Take in items from an archive. An article that is stored already is not fetched again."""
    added, known = _add_unknown(connection, source, items, origin)
    # An imported teaser is the exception: its page has never been asked for.
    unread = {
        one.id: known[one.id]
        for one in articles.load(connection, known).values()
        if (one.origin, one.content) == ("import", "teaser")
        and not one.fetched_at
        and not known[one.id].media
    }
    _queue(connection, source, (added | unread).items(), lambda _: priority)
    return len(added)


def _add_unknown(
    connection: Connection, source: Source, items: Sequence[Item], origin: str
) -> tuple[dict[int, Item], dict[int, Item]]:
    """Store teasers for the unknown items. Returns those, and the known ones, by article id."""
    known = articles.find_by_keys(connection, [key for item in items for key in item.keys])
    unknown: dict[str, Item] = {}
    stored: dict[int, Item] = {}
    taken: set[str] = set()
    for item in items:
        if found := [known[key] for key in item.keys if key in known]:
            if found[0] is not None:
                stored[found[0]] = item
        elif taken.isdisjoint(item.keys):
            unknown[item.keys[0]] = item
            taken.update(item.keys)

    ids = articles.add(connection, {key: _teaser(source, item, origin) for key, item in unknown.items()})
    aliases = {alias: ids[key] for key, item in unknown.items() for alias in item.keys[1:]}
    moved = {item.keys[0]: article_id for article_id, item in stored.items() if item.keys[0] not in known}
    articles.add_keys(connection, aliases | moved)
    return {ids[key]: item for key, item in unknown.items()}, stored


def _take_over(
    connection: Connection, source: Source, backfilled: Sequence[Article], items: Mapping[int, Item]
) -> None:
    """Fresh news that a backfill found before the feed did must still go first, and raise its alerts."""
    if fresh := [one for one in backfilled if _priority(items[one.id]) is Priority.FRESH]:
        articles.mark_as_news(connection, [one.id for one in fresh])
        unfetched = {
            one.id: items[one.id] for one in fresh if one.content == "teaser" and not one.teaser_reason
        }
        _queue(connection, source, unfetched.items(), _priority)
        jobs.enqueue(connection, Kind.ANALYSE, [one.id for one in fresh if one.id not in unfetched])


def _correct(
    connection: Connection,
    source: Source,
    stored: Iterable[Article],
    items: Mapping[int, Item],
    edited: Collection[str],
) -> None:
    corrected = [one for one in stored if needs_reading(one, items[one.id], items[one.id].keys[0] in edited)]
    changes = [(article, apply_feed_update(article, items[article.id])) for article in corrected]
    revised = set(articles.save(connection, changes))
    # Analyse a revised teaser now, unless its page is still to be fetched.
    shown = [article.id for article in corrected if article.id in revised and article.teaser_reason]
    jobs.enqueue(connection, Kind.ANALYSE, shown)
    _queue(connection, source, [(a.id, items[a.id]) for a in corrected if not items[a.id].media], _priority)


def _teaser(source: Source, item: Item, origin: str) -> Article:
    return Article(
        source=source.name,
        origin=origin,
        url=item.url,
        region=region_of(item.url, source.name),
        title=item.title or None,
        text=item.teaser or "",
        content="teaser",
        teaser_reason="media" if item.media else None,
        section=item.section,
        published_at=item.published_at,
        modified_at=item.modified_at,
        dated_at=_likely_time(item),
    )


def _likely_time(item: Item) -> datetime:
    """The best guess at when it was published."""
    moment = now()
    if not item.published_at and item.day and item.day < moment.astimezone(WIB).date():
        return datetime.combine(item.day, _NOON)
    return item.published_at or item.modified_at or moment


def _priority(item: Item, backlog: Priority = Priority.ARCHIVE) -> Priority:
    return backlog if now() - _likely_time(item) > _FRESH else Priority.FRESH


def _queue(
    connection: Connection,
    source: Source,
    items: Iterable[tuple[int, Item]],
    priority_of: Callable[[Item], Priority],
) -> None:
    groups = defaultdict(list)
    for article_id, item in items:
        kind, site = (Kind.ANALYSE, jobs.LOCAL) if item.media else (Kind.FETCH, site_of(item.url, source))
        groups[kind, site, priority_of(item)].append(article_id)
    for (kind, site, priority), ids in groups.items():
        jobs.enqueue(connection, kind, ids, site=site, priority=priority)
