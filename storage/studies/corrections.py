"""People's corrections of an article's topic. They set its label, and leave the model's answer as it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from ringkas.errors import InputError, NotFoundError
from ringkas.topics.options import OTHER
from storage.archive.articles import set_label
from storage.database.connection import now
from storage.evaluation.sections import TopicNames
from storage.studies.articles import load_article
from storage.studies.names import respondent_name
from storage.tables.articles import articles
from storage.tables.evaluation import label_corrections
from storage.tables.results import classifications


@dataclass(frozen=True, slots=True)
class Correction:
    id: int
    article_id: int
    label: str
    previous_label: str | None
    respondent: str
    created_at: datetime
    undone_at: datetime | None


def topic_choices(connection: Connection, article_id: int) -> list[str]:
    """The topics of the model that classified the article, then `lainnya`."""
    load_article(connection, article_id)
    current = (
        select(classifications.c.probabilities)
        .join(articles)
        .where(articles.c.id == article_id, classifications.c.method_id == articles.c.topic_method_id)
    )
    if (topics := connection.scalar(current)) is None:
        raise InputError("article {id} has no topic yet; try again once it is analysed", id=article_id)
    return [*sorted(topics), OTHER]


def chosen_topic(topic: str, choices: Sequence[str]) -> str:
    """The choice that `topic` spells. Raises InputError if it is none of them."""
    label = TopicNames(choices, {}).of_label(topic)
    if label is None or label not in choices:
        raise InputError(
            "there is no topic {topic!r}; choose from {choices}", topic=topic[:60], choices=", ".join(choices)
        )
    return label


def correct_topic(connection: Connection, article_id: int, respondent: str, topic: str) -> str:
    """Set the label to one of `topic_choices`, and return it. It may confirm the model's topic."""
    article, respondent = (
        load_article(connection, article_id, lock=True),
        respondent_name(connection, respondent),
    )
    label = chosen_topic(topic, topic_choices(connection, article_id))
    latest = _latest(connection, article_id)
    if not (latest and (latest.respondent, latest.label, article.label) == (respondent, label, label)):
        row = {"label": label, "previous_label": article.label, "respondent": respondent, "created_at": now()}
        connection.execute(insert(label_corrections).values(article_id=article_id, **row))
        set_label(connection, article_id, label)
    return label


def undo_correction(connection: Connection, article_id: int, correction_id: int) -> None:
    """Take back this correction and no other: a later one stands, and undoing it again changes nothing."""
    load_article(connection, article_id, lock=True)
    corrections = corrections_of(connection, article_id)
    if not (found := next((one for one in corrections if one.id == correction_id), None)):
        raise NotFoundError(
            "article {id} has no topic correction {correction}", id=article_id, correction=correction_id
        )
    if found.undone_at:
        return
    connection.execute(update(label_corrections).filter_by(id=found.id).values(undone_at=now()))
    if later := [one.id for one in corrections if one.id > found.id and not one.undone_at]:
        # Undoing the next one must not bring this one's label back.
        following = update(label_corrections).filter_by(id=min(later))
        connection.execute(following.values(previous_label=found.previous_label))
    else:
        set_label(connection, article_id, found.previous_label)


def corrections_of(connection: Connection, article_id: int) -> list[Correction]:
    """Newest first, the undone ones too."""
    statement = (
        select(label_corrections).filter_by(article_id=article_id).order_by(label_corrections.c.id.desc())
    )
    return [Correction(**row) for row in connection.execute(statement).mappings()]


def _latest(connection: Connection, article_id: int) -> Correction | None:
    return next((one for one in corrections_of(connection, article_id) if not one.undone_at), None)
