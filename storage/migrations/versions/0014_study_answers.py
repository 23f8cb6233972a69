"""Respondents and their answers belong to a study.

Until now a pick counted in every study that had its article, so each of those studies gets a copy.
"""

import secrets

import sqlalchemy as sa
from alembic import op

from storage.migrations.types import ID, MOMENT

revision = "0014"
down_revision = "0013"

_PICKS = """study_articles s
    JOIN reference_summaries r ON r.article_id = s.article_id AND r.origin = 'respondent'
    JOIN picked_sentences p ON p.article_id = r.article_id AND p.origin = r.origin AND p.author = r.author"""


def upgrade() -> None:
    respondents = op.create_table(
        "study_respondents",
        sa.Column("id", ID, nullable=False),
        sa.Column("study_id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["study_id"], ["studies.id"], name=op.f("fk_study_respondents_study_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_study_respondents")),
        sa.UniqueConstraint("key", name=op.f("uq_study_respondents_key")),
        sa.UniqueConstraint("study_id", "name", name=op.f("uq_study_respondents_study_id_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "study_answers",
        sa.Column("respondent_id", ID, nullable=False),
        sa.Column("article_id", ID, nullable=False),
        sa.Column("sentences", sa.JSON(), nullable=False),
        sa.Column("outdated", sa.Boolean(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=True),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.ForeignKeyConstraint(
            ["respondent_id"],
            ["study_respondents.id"],
            name=op.f("fk_study_answers_respondent_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name=op.f("fk_study_answers_article_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("respondent_id", "article_id", name=op.f("pk_study_answers")),
    )
    op.create_index(op.f("ix_study_answers_article_id"), "study_answers", ["article_id"])

    people = op.get_bind().execute(sa.text(f"SELECT DISTINCT s.study_id, r.author FROM {_PICKS}")).all()
    op.bulk_insert(
        respondents,
        [{"study_id": study, "name": name, "key": secrets.token_hex(16)} for study, name in sorted(people)],
    )
    op.execute(f"""
        INSERT INTO study_answers (respondent_id, article_id, sentences, outdated, created_at)
        SELECT who.id, s.article_id, p.sentences, r.picks IS NULL, r.created_at
        FROM {_PICKS} JOIN study_respondents who ON who.study_id = s.study_id AND who.name = r.author""")
