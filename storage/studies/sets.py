"""Studies: named sets of articles that all respondents share, and how far each respondent has come."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from ringkas.errors import InputError, NotFoundError
from ringkas.messages import Message
from storage.database.connection import now, serialize
from storage.filters import Filters
from storage.search.selection import all_matching
from storage.studies.names import as_first_written
from storage.tables.articles import articles
from storage.tables.evaluation import studies, study_answers, study_articles, study_respondents

DEFAULT_SIZE = 30
MAX_SIZE = 10_000


@dataclass(frozen=True, slots=True)
class Progress:
    respondent: str
    done: int
    outdated: int  # articles to do again, because a correction changed a sentence that they had picked


@dataclass(frozen=True, slots=True)
class Study:
    id: int
    name: str
    filters: dict[str, Any]  # the filters by which its articles were drawn
    created_at: datetime
    articles: int
    respondents: tuple[Progress, ...]

    @property
    def has_answers(self) -> bool:
        return any(one.done or one.outdated for one in self.respondents)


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
    return [find_study(connection, study_id) for study_id in ids]


def load_study(connection: Connection, name: str) -> Study:
    return find_study(connection, id_of(connection, name))


def delete_study(connection: Connection, name: str) -> None:
    """Delete the study with its links and topic answers. Its picks stay as references of their articles."""
    connection.execute(delete(studies).filter_by(id=id_of(connection, name)))


def id_of(connection: Connection, name: str) -> int:
    ids: dict[str, int] = {row.name: row.id for row in connection.execute(select(*studies.c["name", "id"]))}
    if (name := as_first_written(name, Message("a study"), ids)) not in ids:
        raise NotFoundError("there is no study named {name!r}; `ringkas studies` lists them", name=name)
    return ids[name]


def find_study(connection: Connection, study_id: int) -> Study:
    if not (row := connection.execute(select(studies).filter_by(id=study_id)).first()):
        raise NotFoundError("there is no study {id}; /studies lists them", id=study_id)
    size = connection.execute(select(func.count()).where(study_articles.c.study_id == study_id)).scalar_one()
    outdated = study_answers.c.outdated
    counts = (
        select(study_respondents.c.name, func.count().filter(~outdated), func.count().filter(outdated))
        .outerjoin_from(study_respondents, study_answers)
        .where(study_respondents.c.study_id == study_id)
        .group_by(study_respondents.c.name)
    )
    respondents = tuple(Progress(*one) for one in sorted(connection.execute(counts)))
    return Study(row.id, row.name, row.filters, row.created_at, size, respondents)
