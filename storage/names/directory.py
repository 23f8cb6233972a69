"""Lists of names: the most named of each kind, and those that contain some words."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection, select

from ringkas.entities.entity import KINDS
from ringkas.entities.keys import fold_words
from ringkas.errors import InputError, NotFoundError
from storage.filters import Filters
from storage.names.counts import Named, check_kind, rank_entities
from storage.names.entities import ENTITY_ID, Name, load_names, named
from storage.search.sampling import sample_matches
from storage.tables.articles import articles
from storage.tables.names import names

MOST_FOUND = 50


@dataclass(frozen=True, slots=True)
class Directory:
    names: list[Named]  # the most named first
    total: int  # of matching articles
    estimated: bool


def list_names(
    connection: Connection,
    filters: Filters,
    *,
    kind: str | None = None,
    find: str | None = None,
    limit: int = 50,
    exact: bool = False,
) -> Directory:
    """Up to `limit` of each kind. With `find`, those that contain its words, even if ambiguous."""
    kinds = [check_kind(kind)] if kind else KINDS
    found = _containing(connection, find) if find else None
    if found is not None and not filters.entities:
        filters = replace(filters, entities=tuple(f"#{entity_id}" for entity_id in found or [0]))
    sample = sample_matches(connection, filters, exact=exact)
    ranked = rank_entities(connection, sample, filters, dict.fromkeys(kinds, limit), found)
    return Directory(ranked, sample.total, sample.estimated)


def one_name(connection: Connection, typed: str) -> Name:
    """The name that a user means by its spelling, its id or its reference."""
    found = load_names(connection, named(connection, f"#{typed}" if typed.isdecimal() else typed))
    if not found:
        raise NotFoundError("no stored article has the name {name!r}", name=typed)
    if len(found) > 1:
        raise InputError(
            "{name!r} can mean several names; give one of {choices}",
            name=typed,
            choices="; ".join(f"{one.reference} ({one.region_name or one.kind})" for one in found.values()),
        )
    return found.popitem()[1]


def names_are_pending(connection: Connection) -> bool:
    """Whether the archive begins with articles from before names were looked for."""
    first = select(articles.c.entities_method_id.is_(None)).where(articles.c.analysed_at.is_not(None))
    return bool(connection.scalar(first.order_by(articles.c.id).limit(1)))


def _containing(connection: Connection, typed: str) -> set[int]:
    """Entity ids. Where there are too many, those seen earliest are kept, as common names are seen early."""
    found = set(named(connection, typed).values())
    if words := fold_words(typed)[:10]:
        starts_a_word = ((" " + names.c.key).contains(f" {word}") for word in words)
        found.update(
            connection.scalars(select(ENTITY_ID).where(*starts_a_word).order_by(names.c.id).limit(MOST_FOUND))
        )
    return found
