"""A study's picks as rows that `ringkas evaluate summaries` and `ringkas import` read."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, exists, select

from storage.database.connection import Database
from storage.evaluation.picks import follow, split
from storage.filters import DEFAULT_ZONE, time_zone
from storage.studies.names import RESPONDENT
from storage.studies.sets import ITS_PICKS, id_of
from storage.tables.articles import articles, bodies
from storage.tables.evaluation import picked_sentences, study_articles

_DETAILS = (
    "id",
    "url",
    "source",
    "region",
    "title",
    "published_at",
    "section",
    "topic",
    "confidence",
    "label",
)
COLUMNS = (*_DETAILS, "sentences", "extractive", "respondents", "outdated_picks")


def study_rows(database: Database, name: str, zone: str = DEFAULT_ZONE) -> Iterator[dict[str, Any]]:
    """A row for each article with picks: `extractive[n]` is the choice of `respondents[n]` in `sentences`.

    An unknown study is refused at the call, before anything is written.
    """
    with database.read() as connection:
        members = study_articles.c.study_id == id_of(connection, name)
        picked = select(study_articles.c.article_id).where(members, exists().where(ITS_PICKS))
        ids = connection.scalars(picked.order_by(study_articles.c.position)).all()
    local = time_zone(zone)

    def rows() -> Iterator[dict[str, Any]]:
        for article_id in ids:
            with database.read() as connection:
                row = _row(connection, article_id)
            if row:
                yield row | {"published_at": row["published_at"] and row["published_at"].astimezone(local)}

    return rows()


def _row(connection: Connection, article_id: int) -> dict[str, Any] | None:
    statement = select(*articles.c[_DETAILS], *bodies.c["text", "sentences"]).join_from(articles, bodies)
    if not (article := connection.execute(statement.where(articles.c.id == article_id)).first()):
        return None
    sentences = split(article.sentences or article.text, article.title)
    made = select(*picked_sentences.c["author", "sentences"]).filter_by(
        article_id=article_id, origin=RESPONDENT
    )
    standing, outdated = {}, {}
    for respondent, picked in sorted(connection.execute(made)):
        if picks := follow(picked, sentences):
            standing[respondent] = picks
        else:
            outdated[respondent] = [text for _, text in picked]
    return {name: getattr(article, name) for name in _DETAILS} | {
        "sentences": sentences,
        "extractive": list(standing.values()),
        "respondents": list(standing),
        "outdated_picks": outdated,
    }
