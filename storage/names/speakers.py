"""Who was quoted in the matching articles, and what they said."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, Select, select

from storage.database.bulk import among
from storage.filters import Filters, time_zone
from storage.names.entities import ENTITY_ID, Name, load_names, names_for
from storage.search.query import parse, sought
from storage.search.selection import ArticleSelection, matching_ids
from storage.search.terms import spell
from storage.tables.articles import articles
from storage.tables.names import names, quotations
from storage.tables.search import entries

_SPOKEN = (
    select(ENTITY_ID.label("entity_id"), *quotations.c["article_id", "position", "role"])
    .join_from(quotations, names, names.c.id == quotations.c.name_id)
    .where(among(quotations.c.article_id))
)
_IN_FULL = (
    _SPOKEN.add_columns(*quotations.c["text", "direct"], *articles.c["title", "source", "url", "dated_at"])
    .join(articles, articles.c.id == quotations.c.article_id)
    .order_by(articles.c.dated_at.desc(), articles.c.id.desc(), quotations.c.position)
)
_ARTICLES_READ = 50  # of each speaker, the newest, to choose quotations from
_FEWEST_WORDS = 8  # a shorter quotation seldom stands alone


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    """A quotation, and the article that has it."""

    text: str
    direct: bool
    role: str | None
    article_id: int
    title: str | None
    source: str
    url: str | None
    dated_at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Speaker:
    entity: Name
    role: str | None  # the one most often given
    articles: int  # as many as the search with `speakers=(entity.reference,)` finds, unless it is ambiguous
    quotations: int
    statements: tuple[Statement, ...]  # the most telling: direct, with the query's words, then the newest


def who_was_quoted(
    connection: Connection, filters: Filters, *, limit: int = 20, each: int = 3
) -> list[Speaker]:
    """Those quoted in the most articles, with up to `each` statements. Reads every match, so it is exact.

    People known by one word only are told apart by their role, or else by their article.
    """
    ids = connection.scalars(matching_ids(connection, filters)).all()
    rows = connection.execute(_SPOKEN, {"ids": ids}).all()
    entities = load_names(connection, {row.entity_id for row in rows})

    def person(row: Row[Any]) -> tuple[int, object]:
        return row.entity_id, (row.role or row.article_id) if entities[row.entity_id].ambiguous else None

    spoken = defaultdict(list)
    for row in rows:
        spoken[person(row)].append(row)
    quoted_in = {who: sorted({row.article_id for row in its}) for who, its in spoken.items()}
    top = sorted(spoken, key=lambda who: (-len(quoted_in[who]), -len(spoken[who]), who[0], quoted_in[who]))[
        :limit
    ]
    read = {article_id for who in top for article_id in quoted_in[who][-_ARTICLES_READ:]}
    said = defaultdict(list)
    for row in connection.execute(_IN_FULL, {"ids": read}):
        said[person(row)].append(row)
    return [
        Speaker(
            entity=entities[who[0]],
            role=usual_role(spoken[who]),
            articles=len(quoted_in[who]),
            quotations=len(spoken[who]),
            statements=tuple(_most_telling(_statements(said[who], filters), filters)[:each]),
        )
        for who in top
    ]


def latest_statements(
    connection: Connection, filters: Filters, speaker: str, limit: int = 20
) -> list[Statement]:
    """What a speaker, given by name or reference, said in the newest matching articles."""
    keys = ArticleSelection.of(connection, filters.narrowed("speakers", speaker)).newest(limit)
    ids = connection.scalars(select(entries.c.article_id).where(entries.c.key.in_(keys))).all()
    name_ids = [name.id for name in names_for(connection, speaker)]
    statement: Select[Any] = _IN_FULL.where(quotations.c.name_id.in_(name_ids))
    return _statements(connection.execute(statement, {"ids": ids}), filters)[:limit]


def usual_role(said: Iterable[Row[Any] | Statement]) -> str | None:
    roles = Counter(one.role for one in said if one.role)
    return max(roles, key=lambda role: (roles[role], len(role), role), default=None)


def _statements(rows: Iterable[Row[Any]], filters: Filters) -> list[Statement]:
    """Portals print the same words, so each is given once."""
    zone = time_zone(filters.zone)
    distinct: dict[str, Statement] = {}
    for row in rows:
        given = {name: getattr(row, name) for name in Statement.__slots__}
        distinct.setdefault(
            row.text.casefold(), Statement(**given | {"dated_at": row.dated_at.astimezone(zone)})
        )
    return list(distinct.values())


def _most_telling(statements: Sequence[Statement], filters: Filters) -> list[Statement]:
    words = sought(parse(filters.query))

    def rank(statement: Statement) -> tuple[bool, bool, bool]:
        terms = f" {spell(statement.text.replace(',', ' ').replace('.', ' '))} "
        is_on_subject = any(f" {spelling} " in terms for word in words for spelling in word.spellings)
        return terms.count(" ") > _FEWEST_WORDS, statement.direct, is_on_subject

    return sorted(statements, key=rank, reverse=True)
