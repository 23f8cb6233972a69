"""Studies: named sets of articles that all respondents share, and how far each respondent has come."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, and_, delete, exists, func, insert, select

from ringkas.errors import InputError, NotFoundError
from ringkas.messages import Message
from storage.database.connection import now, serialize
from storage.filters import Filters
from storage.search.selection import all_matching
from storage.studies.names import RESPONDENT, as_first_written, respondent_name
from storage.tables.articles import articles, reference_summaries
from storage.tables.evaluation import studies, study_articles

DEFAULT_SIZE = 30
MAX_SIZE = 10_000

# A pick is a judgement of the article, so it counts in every study that has the article.
ITS_PICKS = and_(
    reference_summaries.c.article_id == study_articles.c.article_id,
    reference_summaries.c.origin == RESPONDENT,
)


@dataclass(frozen=True, slots=True)
class Progress:
    respondent: str
    done: int
    outdated: int  # picks whose sentences a correction has changed since; those articles are due again


@dataclass(frozen=True, slots=True)
class Study:
    id: int
    name: str
    filters: dict[str, Any]  # those that were set when it was drawn
    created_at: datetime
    articles: int
    respondents: tuple[Progress, ...]


@dataclass(frozen=True, slots=True)
class StudyEntry:
    article_id: int
    title: str | None
    done: bool


def create_study(connection: Connection, name: str, filters: Filters, size: int = DEFAULT_SIZE) -> Study:
    """Draw `size` whole articles at random from those that match, or all of them if there are fewer."""
    if not 1 <= size <= MAX_SIZE:
        raise InputError(
            "a study's size must be from 1 to {limit:,} articles, not {size}", limit=MAX_SIZE, size=size
        )
    serialize(connection, "studies")
    taken = connection.scalars(select(studies.c.name)).all()
    if (name := as_first_written(name, Message("a study"), taken)) in taken:
        raise InputError("there is already a study named {name!r}; choose another name", name=name)
    moment = now()
    filters = filters.pinned(moment)
    whole = select(articles.c.id).where(articles.c.content == "full", *all_matching(connection, filters))
    drawn = connection.scalars(whole.order_by(func.random()).limit(size)).all()
    if not drawn:
        raise InputError(
            Message("no whole, analysed article matches; widen the filters, or import articles first")
        )
    stated = {field: value for field, value in asdict(filters).items() if value}
    creation = insert(studies).values(name=name, filters=stated, created_at=moment)
    study_id = connection.execute(creation.returning(studies.c.id)).scalar_one()
    rows = [{"study_id": study_id, "position": n, "article_id": one} for n, one in enumerate(drawn)]
    connection.execute(insert(study_articles), rows)
    return load_study(connection, name)


def list_studies(connection: Connection) -> list[Study]:
    """Newest first."""
    ids = connection.scalars(select(studies.c.id).order_by(studies.c.id.desc())).all()
    return [_study(connection, study_id) for study_id in ids]


def load_study(connection: Connection, name: str) -> Study:
    return _study(connection, id_of(connection, name))


def delete_study(connection: Connection, name: str) -> None:
    """Forget the set. Its picks and corrections stay with their articles."""
    connection.execute(delete(studies).filter_by(id=id_of(connection, name)))


def entries(connection: Connection, name: str, respondent: str) -> list[StudyEntry]:
    """The study's articles in the order that all respondents get, and which this one has done.

    An article is left out for the moment between a correction and its new analysis.
    """
    done = exists().where(
        ITS_PICKS,
        reference_summaries.c.author == respondent_name(connection, respondent),
        reference_summaries.c.picks.is_not(None),
    )
    statement = (
        select(articles.c.id, articles.c.title, done)
        .join_from(study_articles, articles)
        .where(study_articles.c.study_id == id_of(connection, name), articles.c.analysed_at.is_not(None))
        .order_by(study_articles.c.position)
    )
    return [StudyEntry(*row) for row in connection.execute(statement)]


def next_article(connection: Connection, name: str, respondent: str) -> int | None:
    """The first article that this respondent has still to do, or None when all are done."""
    return next((entry.article_id for entry in entries(connection, name, respondent) if not entry.done), None)


def id_of(connection: Connection, name: str) -> int:
    ids: dict[str, int] = {row.name: row.id for row in connection.execute(select(*studies.c["name", "id"]))}
    if (name := as_first_written(name, Message("a study"), ids)) not in ids:
        raise NotFoundError("there is no study named {name!r}; `ringkas studies` lists them", name=name)
    return ids[name]


def _study(connection: Connection, study_id: int) -> Study:
    row = connection.execute(select(studies).filter_by(id=study_id)).one()
    members = study_articles.c.study_id == study_id
    size = connection.execute(select(func.count()).where(members)).scalar_one()
    counts = (
        select(reference_summaries.c.author, func.count(reference_summaries.c.picks), func.count())
        .where(members, ITS_PICKS)
        .group_by(reference_summaries.c.author)
    )
    respondents = (
        Progress(name, done, made - done) for name, done, made in sorted(connection.execute(counts))
    )
    return Study(row.id, row.name, row.filters, row.created_at, size, tuple(respondents))
