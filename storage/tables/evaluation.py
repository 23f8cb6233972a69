"""Scores of stored summaries, and what people add in order to judge results: picks, corrections, studies."""

from sqlalchemy import (
    Boolean,
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from ringkas.evaluation.summaries import MEASURES
from storage.tables import articles, results  # noqa: F401  (the tables that these refer to)
from storage.tables.base import Id, Json, Moment, metadata


def _goes_with_its_summary() -> ForeignKeyConstraint:
    return ForeignKeyConstraint(
        ["article_id", "method_id"], ["summaries.article_id", "summaries.method_id"], ondelete="CASCADE"
    )


# A measure of redundancy that is comparable across methods, unlike the one in `summary_sentences`.
summary_traits = Table(
    "summary_traits",
    metadata,
    Column("article_id", Id, primary_key=True),
    Column("method_id", Integer, primary_key=True),
    Column("redundancy", Float, nullable=False),
    _goes_with_its_summary(),
    sqlite_with_rowid=False,
)

summary_scores = Table(
    "summary_scores",
    metadata,
    Column("article_id", Id, primary_key=True),
    Column("method_id", Integer, primary_key=True),
    Column("origin", Text, primary_key=True),  # of the references; each origin is scored separately
    *(Column(measure, Float) for measure in MEASURES),
    _goes_with_its_summary(),
    sqlite_with_rowid=False,
)

# Picks as they were made. `reference_summaries.picks` says where those sentences stand in the text now.
picked_sentences = Table(
    "picked_sentences",
    metadata,
    Column("article_id", Id, primary_key=True),
    Column("origin", Text, primary_key=True),
    Column("author", Text, primary_key=True),
    Column(
        "sentences", Json, nullable=False
    ),  # [position, text] pairs; no text if there was no such sentence
    ForeignKeyConstraint(
        ["article_id", "origin", "author"],
        ["reference_summaries.article_id", "reference_summaries.origin", "reference_summaries.author"],
        ondelete="CASCADE",
    ),
    Index(None, "origin", "author"),
)

section_topics = Table(
    "section_topics",
    metadata,
    Column("section", Text, primary_key=True),  # in lower case, with no spaces, hyphens or underscores
    Column("topic", Text, nullable=False),
)

label_corrections = Table(
    "label_corrections",
    metadata,
    Column("id", Id, primary_key=True),
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("label", Text, nullable=False),
    Column("previous_label", Text),
    Column("respondent", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("undone_at", Moment),
    sqlite_autoincrement=True,
)

studies = Table(
    "studies",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("filters", Json, nullable=False),
    Column("created_at", Moment, nullable=False),
    sqlite_autoincrement=True,
)

study_articles = Table(
    "study_articles",
    metadata,
    Column("study_id", Id, ForeignKey("studies.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), nullable=False, index=True),
)

study_respondents = Table(
    "study_respondents",
    metadata,
    Column("id", Id, primary_key=True),
    Column("study_id", Id, ForeignKey("studies.id", ondelete="CASCADE"), nullable=False),
    Column("name", Text, nullable=False),
    Column("key", Text, nullable=False, unique=True),  # the secret in their personal link
    UniqueConstraint("study_id", "name"),
    sqlite_autoincrement=True,
)

# Each person's latest picks in an article are also in `reference_summaries`, which pools all studies.
study_answers = Table(
    "study_answers",
    metadata,
    Column("respondent_id", Id, ForeignKey("study_respondents.id", ondelete="CASCADE"), primary_key=True),
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("sentences", Json, nullable=False),  # as in `picked_sentences`
    Column("outdated", Boolean, nullable=False),  # whether a picked sentence has since been changed
    Column("topic", Text),
    Column("created_at", Moment, nullable=False),
)
