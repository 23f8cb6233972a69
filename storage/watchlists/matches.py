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
from storage.tables.watchlists import matches

# Watchlists in one statement. Parameters are limited, and PostgreSQL pauses to compile a costly plan.
_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class Fit:
    watchlist: str
    article_id: int
    story_id: int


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


def count_matches(connection: Connection, since: datetime) -> dict[str, int]:
    """How many stories each watchlist has matched since then."""
    statement = select(matches.c.watchlist, func.count()).where(matches.c.matched_at >= since)
    return dict(connection.execute(statement.group_by(matches.c.watchlist)).all())
