"""A study's respondents. Each has a secret key, which their personal link carries."""

import secrets
from dataclasses import dataclass

from sqlalchemy import Connection, Select, and_, false, select

from ringkas.errors import NotFoundError
from ringkas.messages import Message
from storage.database.connection import serialize
from storage.database.upsert import upsert
from storage.studies.names import respondent_name
from storage.studies.sets import id_of
from storage.tables.articles import articles
from storage.tables.evaluation import studies, study_answers, study_articles, study_respondents


@dataclass(frozen=True, slots=True)
class Respondent:
    id: int
    study_id: int
    name: str
    key: str
    study: str  # the study's name


@dataclass(frozen=True, slots=True)
class StudyEntry:
    article_id: int
    title: str | None
    done: bool


_RESPONDENTS: Select[int, int, str, str, str] = select(study_respondents, studies.c.name.label("study")).join(
    studies
)


def invite(connection: Connection, study: str, name: str, *, renew: bool = False) -> Respondent:
    """Add a respondent, or find the one of that name. `renew` replaces their key and keeps their answers."""
    serialize(connection, "studies")
    identity = {"study_id": id_of(connection, study), "name": respondent_name(connection, name)}
    row = identity | {"key": secrets.token_hex(16)}
    upsert(connection, study_respondents, [row], key=tuple(identity), update=("key",) if renew else ())
    stored = _RESPONDENTS.where(*(study_respondents.c[column] == value for column, value in identity.items()))
    return Respondent(*connection.execute(stored).one())


def respondents_of(connection: Connection, study_id: int) -> list[Respondent]:
    rows = connection.execute(_RESPONDENTS.where(studies.c.id == study_id))
    return sorted((Respondent(*row) for row in rows), key=lambda one: one.name)


def respondent_with_key(connection: Connection, key: str) -> Respondent:
    if not (row := connection.execute(_RESPONDENTS.where(study_respondents.c.key == key)).first()):
        raise NotFoundError(
            Message("this link is not valid; ask the person who runs the study for a new one")
        )
    return Respondent(*row)


def entries(connection: Connection, respondent: Respondent) -> list[StudyEntry]:
    """The study's articles, in the same order for everyone. One with outdated picks is not done."""
    own = and_(study_answers.c.article_id == articles.c.id, study_answers.c.respondent_id == respondent.id)
    statement = (
        select(articles.c.id, articles.c.title, study_answers.c.outdated.is_(false()))
        .join_from(study_articles, articles)
        .outerjoin(study_answers, own)
        .where(study_articles.c.study_id == respondent.study_id)
        .order_by(study_articles.c.position)
    )
    return [StudyEntry(*row) for row in connection.execute(statement)]


def next_article(connection: Connection, respondent: Respondent) -> int | None:
    """The first article that the respondent has not done, or None when all are done."""
    return next((entry.article_id for entry in entries(connection, respondent) if not entry.done), None)
