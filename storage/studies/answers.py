"""Reads a study's answers, article by article."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, select

from storage.archive.articles import Article, load
from storage.database.connection import Database
from storage.evaluation.picks import follow, sentences_of
from storage.tables.articles import articles
from storage.tables.evaluation import study_answers, study_articles, study_respondents

_CHUNK = 200


@dataclass(frozen=True, slots=True)
class Answer:
    respondent: str
    picks: list[int] | None  # positions in the present text, from 0; None if the picks are outdated
    picked_text: list[str]  # the sentences as the respondent read them
    topic: str | None


@dataclass(frozen=True, slots=True)
class AnsweredArticle:
    number: int  # its place in the study, from 1
    article: Article
    topic: str | None  # the model's
    confidence: float | None
    sentences: list[str]
    answers: list[Answer]  # by the respondent's name

    @property
    def picks(self) -> dict[str, list[int]]:
        """By respondent, without the outdated ones."""
        return {one.respondent: one.picks for one in self.answers if one.picks}


def answered_articles(database: Database, study_id: int) -> Iterator[AnsweredArticle]:
    """The articles with an answer, in the study's order. No transaction stays open between chunks."""
    members = select(study_articles.c.article_id).filter_by(study_id=study_id)
    with database.read() as connection:
        numbered = list(enumerate(connection.scalars(members.order_by(study_articles.c.position)), 1))
    for start in range(0, len(numbered), _CHUNK):
        with database.read() as connection:
            chunk = list(_chunk(connection, study_id, dict(numbered[start : start + _CHUNK])))
        yield from chunk


def _chunk(connection: Connection, study_id: int, ids: Mapping[int, int]) -> Iterator[AnsweredArticle]:
    """`ids` are by the article's number in the study."""
    statement = (
        select(
            study_respondents.c.name,
            study_answers,
            articles.c.topic.label("predicted"),
            articles.c.confidence,
        )
        .select_from(study_answers.join(study_respondents).join(articles))
        .where(study_respondents.c.study_id == study_id, study_answers.c.article_id.in_(ids.values()))
    )
    by_article = defaultdict(list)
    for row in sorted(connection.execute(statement), key=lambda row: row.name):
        by_article[row.article_id].append(row)
    stored = load(connection, by_article)
    for number, article_id in ids.items():
        if article := stored.get(article_id):
            rows, sentences = by_article[article_id], sentences_of(article)
            answers = [
                Answer(
                    row.name, follow(row.sentences, sentences), [text for _, text in row.sentences], row.topic
                )
                for row in rows
            ]
            yield AnsweredArticle(number, article, rows[0].predicted, rows[0].confidence, sentences, answers)
