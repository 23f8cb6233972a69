"""From feed items to articles: new ones are stored as teasers, and corrected ones are fetched again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from sqlalchemy import Connection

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
_CHUNK = 1000


def discover(connection: Connection, source: Source, new: Sequence[Item], changed: Sequence[Item]) -> int:
    """Take in the items that are new to a feed, and those that it now shows differently.

    Returns how many articles were added.
    """
    items, edited = [*new, *changed], {item.keys[0] for item in changed}
    return sum(
        _discover(connection, source, items[start : start + _CHUNK], edited)
        for start in range(0, len(items), _CHUNK)
    )


def _discover(connection: Connection, source: Source, items: Sequence[Item], edited: set[str]) -> int:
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

    ids = articles.add(connection, {key: _teaser(source, item) for key, item in unknown.items()})
    aliases = {alias: ids[key] for key, item in unknown.items() for alias in item.keys[1:]}
    moved = {item.keys[0]: article_id for article_id, item in stored.items() if item.keys[0] not in known}
    articles.add_keys(connection, aliases | moved)
    _queue(connection, source, [(ids[key], item) for key, item in unknown.items()])
    if stored:
        _correct(connection, source, stored, edited)
    return len(ids)


def _correct(connection: Connection, source: Source, items: dict[int, Item], edited: set[str]) -> None:
    corrected = [
        article
        for article in articles.load(connection, items).values()
        if needs_reading(article, items[article.id], items[article.id].keys[0] in edited)
    ]
    changes = [(article, apply_feed_update(article, items[article.id])) for article in corrected]
    revised = set(articles.save(connection, changes))
    # Analyse a revised teaser now, unless its page is still to be fetched.
    shown = [article.id for article in corrected if article.id in revised and article.teaser_reason]
    jobs.enqueue(connection, Kind.ANALYSE, shown)
    _queue(connection, source, [(a.id, items[a.id]) for a in corrected if not items[a.id].media])


def _teaser(source: Source, item: Item) -> Article:
    return Article(
        source=source.name,
        origin="feed",
        url=item.url,
        region=region_of(item.url, source.name),
        title=item.title or None,
        text=item.teaser or "",
        content="teaser",
        teaser_reason="media" if item.media else None,
        section=item.section,
        published_at=item.published_at,
        modified_at=item.modified_at,
    )


def _queue(connection: Connection, source: Source, items: Iterable[tuple[int, Item]]) -> None:
    groups = defaultdict(list)
    for article_id, item in items:
        old = item.published_at and now() - item.published_at > _FRESH
        kind, site = (Kind.ANALYSE, jobs.LOCAL) if item.media else (Kind.FETCH, site_of(item.url, source))
        groups[kind, site, Priority.ARCHIVE if old else Priority.FRESH].append(article_id)
    for (kind, site, priority), ids in groups.items():
        jobs.enqueue(connection, kind, ids, site=site, priority=priority)
