"""Tone: results, corrections, a column of the search entries, and the analysts' views."""

import sqlalchemy as sa
from alembic import op

from storage.migrations.types import ID, MOMENT

revision = "0008"
down_revision = "0007"

FACETS = ("topic", "source", "region", "section", "tone", "methods")
WATCHED = "analysed_at, dated_at, source, region, section, label, topic, confidence, tone, tone_label"
ENTER = """
    INSERT INTO search_entries (key, article_id, source, region, section, topic, confidence, tone, methods)
    SELECT (({seconds}) << 30) + new.id % (1 << 30), new.id, new.source, new.region, new.section,
        coalesce(new.label, new.topic), CASE WHEN new.label IS NULL THEN new.confidence ELSE 1 END,
        coalesce(new.tone_label, new.tone),
        coalesce((SELECT ' ' || name || ' ' FROM methods WHERE id = new.summary_method_id), ' ')
    WHERE new.analysed_at IS NOT NULL
    ON CONFLICT (article_id) DO UPDATE SET key = excluded.key, source = excluded.source,
        region = excluded.region, section = excluded.section, topic = excluded.topic,
        confidence = excluded.confidence, tone = excluded.tone;
    DELETE FROM search_entries WHERE article_id = new.id AND new.analysed_at IS NULL;
"""
SINCE_1900, LAST_SECOND = 2_208_988_800, 2**33 - 2

VIEWS = {
    "view_tones": """
        SELECT t.article_id, a.dated_at, a.source, a.region, a.section,
            m.id AS method_id, m.model_version,
            CASE WHEN t.method_id = a.tone_method_id THEN 1 ELSE 0 END AS is_current,
            coalesce(a.tone_label, t.tone) AS shown_tone, a.tone_label, t.tone, t.confidence, t.evidence
        FROM tones t JOIN methods m ON m.id = t.method_id
            JOIN articles a ON a.id = t.article_id AND a.analysed_at IS NOT NULL""",
    "view_tone_corrections": """
        SELECT article_id, subject, tone, respondent, created_at FROM tone_corrections
        WHERE id IN (
            SELECT max(id) FROM tone_corrections WHERE undone_at IS NULL GROUP BY article_id, subject_key
        )""",
}


def upgrade() -> None:
    _create_tables()
    op.add_column("articles", sa.Column("tone_method_id", sa.Integer()))
    op.add_column("articles", sa.Column("tone", sa.Text()))
    op.add_column("articles", sa.Column("tone_confidence", sa.Float()))
    op.add_column("articles", sa.Column("tone_label", sa.Text()))
    op.add_column("search_entries", sa.Column("tone", sa.Text()))
    for facet in FACETS:
        op.drop_index(f"ix_search_entries_{facet}", if_exists=True)
        columns = [facet, "key", *(other for other in FACETS if other != facet), "confidence"]
        op.create_index(f"ix_search_entries_{facet}", "search_entries", columns)
    for statement in _sqlite() if op.get_bind().dialect.name == "sqlite" else _postgresql():
        op.execute(statement)
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query}")


def _create_tables() -> None:
    op.create_table(
        "tones",
        sa.Column("article_id", ID, nullable=False),
        sa.Column("method_id", sa.Integer(), nullable=False),
        sa.Column("tone", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Float(), nullable=False),
        sa.Column("probabilities", sa.JSON(), nullable=False),
        sa.Column("evidence", sa.Text(), nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("article_id", "method_id", name="pk_tones"),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name="fk_tones_article_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["method_id"], ["methods.id"], name="fk_tones_method_id"),
    )
    op.create_table(
        "tone_corrections",
        sa.Column("id", ID, nullable=False),
        sa.Column("article_id", ID, nullable=False),
        sa.Column("subject", sa.Text()),
        sa.Column("subject_key", sa.Text(), nullable=False),
        sa.Column("tone", sa.Text(), nullable=False),
        sa.Column("respondent", sa.Text()),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("undone_at", MOMENT),
        sa.PrimaryKeyConstraint("id", name="pk_tone_corrections"),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name="fk_tone_corrections_article_id", ondelete="CASCADE"
        ),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_tone_corrections_article_id", "tone_corrections", ["article_id"])


def _sqlite() -> list[str]:
    seconds = f"strftime('%s', substr(new.dated_at, 1, 19)) + {SINCE_1900}"
    enter = ENTER.format(seconds=f"max(0, min({seconds}, {LAST_SECOND}))")
    triggers = {
        "search_article_added": "INSERT ON articles WHEN new.analysed_at IS NOT NULL",
        "search_article_changed": f"UPDATE OF {WATCHED} ON articles",
    }
    return [
        *(f"DROP TRIGGER {name}" for name in triggers),
        *(f"CREATE TRIGGER {name} AFTER {when} BEGIN {enter} END" for name, when in triggers.items()),
    ]


def _postgresql() -> list[str]:
    seconds = f"floor(extract(epoch FROM new.dated_at))::bigint + {SINCE_1900}"
    enter = ENTER.format(seconds=f"greatest(0, least({seconds}, {LAST_SECOND}))")
    return [
        "CREATE OR REPLACE FUNCTION search_enter() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN {enter} RETURN NULL; END $$",
        "DROP TRIGGER search_article_changed ON articles",
        f"CREATE TRIGGER search_article_changed AFTER UPDATE OF {WATCHED} ON articles "
        "FOR EACH ROW EXECUTE FUNCTION search_enter()",
    ]
