"""Each article's tone by each model, and people's corrections."""

from sqlalchemy import Column, Float, ForeignKey, Integer, Table, Text

from storage.tables import articles, results  # noqa: F401  (the tables that these refer to)
from storage.tables.base import Id, Json, Moment, metadata

tones = Table(
    "tones",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("method_id", Integer, ForeignKey("methods.id"), primary_key=True),
    Column("tone", Text, nullable=False),
    Column("confidence", Float, nullable=False),
    Column("probabilities", Json, nullable=False),
    Column("evidence", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)

# For each article and subject, the latest correction that is not undone is in force.
tone_corrections = Table(
    "tone_corrections",
    metadata,
    Column("id", Id, primary_key=True),
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("subject", Text),  # as typed; null for the article's own tone
    Column("subject_key", Text, nullable=False),  # see ringkas.tone.subjects; empty for the article's own
    Column("tone", Text, nullable=False),
    Column("respondent", Text),  # null for an imported label
    Column("created_at", Moment, nullable=False),
    Column("undone_at", Moment),
    sqlite_autoincrement=True,
)
