"""Matches new articles against watchlists, and records the stories that have been announced."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import partial
from typing import Self

from sqlalchemy import Connection, and_, bindparam, delete, func, select, union_all

from storage.database.bulk import among, insert_many
from storage.database.connection import now
from storage.filters import Filters
from storage.search.conditions import SHOWN_TONE, matching
from storage.search.query import Query, fields, is_match, parse
from storage.search.spellings import QueryTerm
from storage.tables.articles import articles
from storage.tables.search import entries, texts
from storage.tables.watchlists import matches

# How many watchlists one statement checks, since the number of parameters is limited.
_AT_ONCE = 20
_INDEXED = (
    select(articles.c.id, func.coalesce(articles.c.story_id, articles.c.id), texts.c.terms)
    .join_from(articles, entries)
    .join(texts, texts.c.key == entries.c.key)
    .where(among(articles.c.id), among(entries.c.article_id))
)
_CHOSEN = select(articles.c.id).where(among(articles.c.id))


@dataclass(frozen=True, slots=True)
class Match:
    watchlist: str
    article_id: int
    story_id: int


@dataclass(frozen=True, slots=True)
class PreparedSearch:
    """A search in two parts: a query to check in Python, and the filters that need SQL."""

    query: Query | None
    others: Filters | None

    @classmethod
    def of(cls, filters: Filters) -> Self:
        query = parse(filters.query)
        if fields(query) or filters.headline or filters.about or filters.passing:
            return cls(None, filters)  # names, prefixes and prominence are resolved in SQL
        others = replace(filters, query=None)
        return cls(query, None if others == Filters(zone=filters.zone) else others)


def find_matches(
    connection: Connection, watchlists: Mapping[str, PreparedSearch], ids: Collection[int]
) -> list[Match]:
    """For each watchlist, those of these articles that its search would find."""
    rows = connection.execute(_INDEXED, {"ids": list(ids)}).all()
    stories = {article_id: story_id for article_id, story_id, _ in rows}
    terms = {article_id: f"{indexed.rstrip()} " for article_id, _, indexed in rows}  # PostgreSQL's are padded
    found = {name: _having(one.query, terms) if one.query else set(terms) for name, one in watchlists.items()}
    narrowed = [(one.others, found[name]) for name, one in watchlists.items() if one.others and found[name]]
    for start in range(0, len(narrowed), _AT_ONCE):
        _narrow(connection, narrowed[start : start + _AT_ONCE])
    return [
        Match(name, article_id, stories[article_id])
        for name, matched in found.items()
        for article_id in matched
    ]


def _narrow(connection: Connection, checks: Sequence[tuple[Filters, set[int]]]) -> None:
    """Remove from each set of ids the articles that fail its filters."""
    verdicts = (and_(*matching(connection, filters)).label(None) for filters, _ in checks)
    asked = set[int]().union(*(ids for _, ids in checks))
    for article_id, *passed in connection.execute(_CHOSEN.add_columns(*verdicts), {"ids": asked}):
        for (_, ids), verdict in zip(checks, passed, strict=True):
            if not verdict:
                ids.discard(article_id)


def _having(query: Query, terms: Mapping[int, str]) -> set[int]:
    """The ids of the indexed texts that match. For a few articles, this is much quicker than SQL."""
    return {key for key, text in terms.items() if is_match(query, partial(QueryTerm.is_in, terms=text))}


def with_tone(connection: Connection, ids: Collection[int], tone: str) -> set[int]:
    return set(connection.scalars(_CHOSEN.where(SHOWN_TONE == tone), {"ids": list(ids)}))  # noqa: SIM300


# Announced stories, including the story that a matched article has moved to after a correction.
_KNOWN = union_all(
    select(matches.c.watchlist, matches.c.story_id).where(among(matches.c.story_id)),
    select(matches.c.watchlist, articles.c.story_id)
    .join_from(articles, matches)
    .where(among(articles.c.story_id)),
)
_FORGET = delete(matches).where(matches.c.matched_at < bindparam("before"))


def record_new(connection: Connection, found: Sequence[Match]) -> list[Match]:
    """Record and return the first match of each story that is new to its watchlist. Needs `outbox.lock`."""
    stories = list({match.story_id for match in found})
    known = {(name, story_id) for name, story_id in connection.execute(_KNOWN, {"ids": stories})}
    new = []
    for match in found:
        if (match.watchlist, match.story_id) not in known:
            known.add((match.watchlist, match.story_id))
            new.append(match)
    if new:
        moment = now()
        insert_many(connection, matches, [asdict(match) | {"matched_at": moment} for match in new])
    return new


def forget(connection: Connection, before: datetime) -> None:
    connection.execute(_FORGET, {"before": before})


def count_matches(connection: Connection, since: datetime) -> dict[str, int]:
    """How many stories were new to each watchlist since then."""
    statement = select(matches.c.watchlist, func.count()).where(matches.c.matched_at >= since)
    return dict(connection.execute(statement.group_by(matches.c.watchlist)).all())
