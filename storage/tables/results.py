"""Summaries and classifications: one for each article and method, so that methods can be compared."""

from sqlalchemy import (
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    func,
    select,
)

from storage.tables.base import Id, Json, Moment, metadata

methods = Table(
    "methods",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("task", Text, nullable=False),  # the kind of result, such as summary or topic
    Column("name", Text, nullable=False),
    Column("parameters", Text, nullable=False),  # JSON with sorted keys, as text so that it can be unique
    Column("model_version", Text, nullable=False),
    UniqueConstraint("task", "name", "parameters", "model_version"),
)

summaries = Table(
    "summaries",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("method_id", Integer, ForeignKey("methods.id"), primary_key=True),
    Column("text", Text, nullable=False),
    Column("words", Integer, nullable=False),
    Column("article_words", Integer, nullable=False),
    Column("created_at", Moment, nullable=False),
)

summary_sentences = Table(
    "summary_sentences",
    metadata,
    Column("article_id", Id, primary_key=True),
    Column("method_id", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),  # in the article, from 0
    Column("rank", Integer, nullable=False),
    Column("relevance", Float, nullable=False),
    Column("redundancy", Float, nullable=False),
    Column("score", Float, nullable=False),
    Column("start", Integer, nullable=False, server_default="0"),  # in the summary's text, from 0
    Column("length", Integer, nullable=False, server_default="0"),
    ForeignKeyConstraint(
        ["article_id", "method_id"], ["summaries.article_id", "summaries.method_id"], ondelete="CASCADE"
    ),
)

_TEXT = func.substr(summaries.c.text, summary_sentences.c.start + 1, summary_sentences.c.length, type_=Text)
# `summary_sentences`, with each one's `text`.
chosen_sentences = select(summary_sentences, _TEXT.label("text")).join(summaries).subquery()

classifications = Table(
    "classifications",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("method_id", Integer, ForeignKey("methods.id"), primary_key=True),
    Column("topic", Text, nullable=False),
    Column("confidence", Float, nullable=False),
    Column("probabilities", Json, nullable=False),
    Column("evidence", Json, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("second_topic", Text),
)
