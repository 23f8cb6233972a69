"""Which fresh articles fit which watchlist, and the stories that each has matched."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Select, and_, bindparam, delete, func, insert, select, union_all

from storage.database import now
from storage.filters import Filters
from storage.search.conditions import matching
from storage.tables.articles import articles
from storage.tables.results import summaries
from storage.tables.watchlists import matches

# Watchlists in one statement. Parameters are limited, and PostgreSQL pauses to compile a costly plan.
_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class Fit:
    watchlist: str
    article_id: int
    story_id: int


@dataclass(frozen=True, slots=True)
class Match:
    """A story that a watchlist matched, as told by the first of its articles that did."""

    watchlist: str
    story_id: int
    article_id: int
    matched_at: datetime
    title: str | None
    url: str | None
    source: str
    published_at: datetime  # or when it was stored, if it has no date
    topic: str | None
    summary: str | None


def fitting(connection: Connection, watchlists: Mapping[str, Filters], ids: Collection[int]) -> list[Fit]:
    """Each of these articles with each watchlist that search would find it for."""
    names = list(watchlists)
    found = []
    for start in range(0, len(names), _AT_ONCE):
        found += _fitting(connection, {name: watchlists[name] for name in names[start:][:_AT_ONCE]}, ids)
    return found


def _fitting(connection: Connection, watchlists: Mapping[str, Filters], ids: Collection[int]) -> list[Fit]:
    # Building a statement costs more than running it, so the one for the queries is kept. The other filters
    # depend on the clock and on what is stored, and are built only for the articles that are left.
    queries = {name: Filters(query=filters.query) for name, filters in watchlists.items()}
    kept, key = connection.info.setdefault("watchlist checks", {}), tuple(queries.values())
    if key not in kept:
        kept[key] = _check(connection, queries)
    fits = _run(connection, kept[key], list(queries), ids)
    others = {
        name: rest
        for name in {fit.watchlist for fit in fits}
        if (rest := replace(watchlists[name], query=None)) != Filters(zone=rest.zone)
    }
    if not others:
        return fits
    left = {fit.article_id for fit in fits if fit.watchlist in others}
    confirmed = set(_run(connection, _check(connection, others), list(others), left))
    return [fit for fit in fits if fit.watchlist not in others or fit in confirmed]


def _check(connection: Connection, watchlists: Mapping[str, Filters]) -> Select[*tuple[Any, ...]]:
    verdicts = [and_(*matching(connection, filters)).label(None) for filters in watchlists.values()]
    story = func.coalesce(articles.c.story_id, articles.c.id)
    return select(articles.c.id, story, *verdicts).where(articles.c.id.in_(bindparam("ids")))


def _run(
    connection: Connection, check: Select[*tuple[Any, ...]], names: Sequence[str], ids: Collection[int]
) -> list[Fit]:
    return [
        Fit(name, article_id, story_id)
        for article_id, story_id, *verdicts in connection.execute(check, {"ids": list(ids)})
        for name, verdict in zip(names, verdicts, strict=True)
        if verdict
    ]


# A correction can move an article to another story, which has then been announced as well.
_KNOWN = union_all(
    select(matches.c.watchlist, matches.c.story_id).where(matches.c.story_id.in_(bindparam("stories"))),
    select(matches.c.watchlist, articles.c.story_id)
    .join_from(articles, matches)
    .where(articles.c.story_id.in_(bindparam("stories"))),
)
_ADD = insert(matches)
_FORGET = delete(matches).where(matches.c.matched_at < bindparam("before"))


def record_new(connection: Connection, fits: Sequence[Fit]) -> list[Fit]:
    """Record and return the first fit of each story that is new to its watchlist. Serialize the callers."""
    stories = list({fit.story_id for fit in fits})
    known = {(name, story_id) for name, story_id in connection.execute(_KNOWN, {"stories": stories})}
    new = []
    for fit in fits:
        if (fit.watchlist, fit.story_id) not in known:
            known.add((fit.watchlist, fit.story_id))
            new.append(fit)
    if new:
        moment = now()
        rows = [
            {
                "watchlist": f.watchlist,
                "story_id": f.story_id,
                "article_id": f.article_id,
                "matched_at": moment,
            }
            for f in new
        ]
        connection.execute(_ADD, rows)
    return new


def forget(connection: Connection, before: datetime) -> None:
    connection.execute(_FORGET, {"before": before})


def recent_matches(connection: Connection, watchlist: str, limit: int = 50) -> list[Match]:
    """One for each story, the latest match first: the entries of a feed. Pruned articles are left out."""
    its_summary = and_(
        summaries.c.article_id == articles.c.id, summaries.c.method_id == articles.c.summary_method_id
    )
    statement: Select[*tuple[Any, ...]] = (
        select(
            *matches.c["watchlist", "story_id", "article_id", "matched_at"],
            *articles.c["title", "url", "source", "dated_at"],
            func.coalesce(articles.c.label, articles.c.topic),
            summaries.c.text,
        )
        .join_from(matches, articles)
        .outerjoin(summaries, its_summary)
        .where(matches.c.watchlist == watchlist)
        .order_by(matches.c.matched_at.desc(), matches.c.article_id.desc())
    )
    return [Match(*row) for row in connection.execute(statement.limit(limit))]


def count_matches(connection: Connection, since: datetime) -> dict[str, int]:
    """How many stories each watchlist has matched since then."""
    statement = select(matches.c.watchlist, func.count()).where(matches.c.matched_at >= since)
    return dict(connection.execute(statement.group_by(matches.c.watchlist)).all())
