"""Stored scores, studies and the analysts' views.

A rule for later migrations: one that rebuilds a table (`batch_alter_table` on SQLite), or alters or drops a
column that a view reads, must drop the views first and create them again afterwards. SQLite refuses to
rename the rebuilt table while a view names the missing one, and PostgreSQL refuses to touch the column.
Adding a table, an index or a plain column needs none of this.
"""

import sqlalchemy as sa
from alembic import op

from storage.migrations.types import ID, MOMENT

revision = "0003"
down_revision = "0002"

# Sections that mix topics (nasional, humaniora, metro, hot, autotekno) are left out on purpose.
SECTIONS = {
    "edukasi": "edukasi edu education pendidikan kampus sekolah",
    "ekonomi": "ekonomi economy bisnis business ekbis ekonomibisnis finance finansial keuangan money market "
    "bursa saham crypto umkm",
    "gaya_hidup": "gayahidup gaya lifestyle travel wisata food kuliner cantik fashion",
    "hiburan": "hiburan entertainment seleb selebriti celebrity showbiz hype musik film",
    "hukum": "hukum kriminal hukrim hukumkriminal",
    "internasional": "internasional international dunia global mancanegara luarnegeri",
    "kesehatan": "kesehatan health",
    "olahraga": "olahraga sport sports bola sepakbola superskor superball wartabola bulutangkis badminton "
    "motogp",
    "otomotif": "otomotif oto automotive",
    "politik": "politik pemilu pilkada matalokalmemilih",
    "sains": "sains science",
    "teknologi": "teknologi tekno techno tech technology inet gadget",
}

_ARTICLE = """a.source, a.region, CASE WHEN a.region IS NULL THEN 'national' ELSE 'regional' END AS scope,
    a.section, a.content, a.dated_at, a.label"""
_METHOD = "m.id AS method_id, m.name AS method, m.parameters, m.model_version"
_LENGTH = "s.article_words, CASE WHEN s.article_words <= 800 THEN 'short' ELSE 'long' END AS length"
_SUMMARIES = """summaries s JOIN methods m ON m.id = s.method_id
    JOIN articles a ON a.id = s.article_id AND a.analysed_at IS NOT NULL"""
_ITS_SUMMARY = "x.article_id = s.article_id AND x.method_id = s.method_id"
_CURRENT = "CASE WHEN m.id = a.{}_method_id THEN 1 ELSE 0 END AS is_current"

VIEWS = {
    "view_articles": f"""
        SELECT a.id AS article_id, a.url, a.title, a.author, a.published_at, {_ARTICLE}, a.topic,
            a.confidence, a.story_id, {_LENGTH}, {_METHOD}, s.text AS summary, b.text
        FROM {_SUMMARIES} JOIN bodies b ON b.article_id = a.id
        WHERE s.method_id = a.summary_method_id""",
    "view_summaries": f"""
        SELECT s.article_id, {_ARTICLE}, a.topic, {_LENGTH}, {_METHOD}, {_CURRENT.format("summary")},
            s.text AS summary, s.words, x.redundancy,
            CAST(s.words AS DOUBLE PRECISION) / NULLIF(s.article_words, 0) AS compression
        FROM {_SUMMARIES} LEFT JOIN summary_traits x ON {_ITS_SUMMARY}""",
    "view_sentences": f"""
        SELECT s.article_id, {_METHOD}, {_CURRENT.format("summary")},
            x.position, x.rank, x.relevance, x.redundancy, x.score, x.text
        FROM {_SUMMARIES} JOIN summary_sentences x ON {_ITS_SUMMARY}""",
    "view_scores": f"""
        SELECT s.article_id, {_ARTICLE}, a.topic, {_LENGTH}, {_METHOD}, {_CURRENT.format("summary")},
            x.origin AS reference_origin, x.precision, x.recall, x.f, x.rouge_1, x.rouge_2, x.rouge_l
        FROM {_SUMMARIES} JOIN summary_scores x ON {_ITS_SUMMARY}""",
    "view_topics": f"""
        SELECT c.article_id, {_ARTICLE}, t.topic AS section_topic,
            m.id AS method_id, m.name AS method, m.model_version, {_CURRENT.format("topic")},
            c.topic, c.confidence
        FROM classifications c JOIN methods m ON m.id = c.method_id
            JOIN articles a ON a.id = c.article_id AND a.analysed_at IS NOT NULL
            LEFT JOIN section_topics t
                ON t.section = lower(replace(replace(replace(a.section, ' ', ''), '-', ''), '_', ''))""",
}


def upgrade() -> None:
    _create_tables()
    labelled = sa.text("label IS NOT NULL")
    op.create_index(
        "ix_articles_labelled", "articles", ["id"], sqlite_where=labelled, postgresql_where=labelled
    )
    op.bulk_insert(
        sa.table("section_topics", sa.column("section"), sa.column("topic")),
        [{"section": name, "topic": topic} for topic, names in SECTIONS.items() for name in names.split()],
    )
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query}")


def _create_tables() -> None:
    op.create_table(
        "section_topics",
        sa.Column("section", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("section", name=op.f("pk_section_topics")),
    )
    op.create_table(
        "studies",
        sa.Column("id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("filters", sa.JSON(), nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_studies")),
        sa.UniqueConstraint("name", name=op.f("uq_studies_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "label_corrections",
        sa.Column("id", ID, nullable=False),
        sa.Column("article_id", ID, nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("previous_label", sa.Text(), nullable=True),
        sa.Column("respondent", sa.Text(), nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("undone_at", MOMENT, nullable=True),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name=op.f("fk_label_corrections_article_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_label_corrections")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_label_corrections_article_id"), "label_corrections", ["article_id"], unique=False
    )
    op.create_table(
        "study_articles",
        sa.Column("study_id", ID, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("article_id", ID, nullable=False),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name=op.f("fk_study_articles_article_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["study_id"], ["studies.id"], name=op.f("fk_study_articles_study_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("study_id", "position", name=op.f("pk_study_articles")),
    )
    op.create_index(op.f("ix_study_articles_article_id"), "study_articles", ["article_id"], unique=False)
    op.create_table(
        "picked_sentences",
        sa.Column("article_id", ID, nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("sentences", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["article_id", "origin", "author"],
            ["reference_summaries.article_id", "reference_summaries.origin", "reference_summaries.author"],
            name=op.f("fk_picked_sentences_article_id_origin_author"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("article_id", "origin", "author", name=op.f("pk_picked_sentences")),
    )
    op.create_index(
        op.f("ix_picked_sentences_origin_author"), "picked_sentences", ["origin", "author"], unique=False
    )
    op.create_table(
        "summary_scores",
        sa.Column("article_id", ID, nullable=False),
        sa.Column("method_id", sa.Integer(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("precision", sa.Float(), nullable=True),
        sa.Column("recall", sa.Float(), nullable=True),
        sa.Column("f", sa.Float(), nullable=True),
        sa.Column("rouge_1", sa.Float(), nullable=True),
        sa.Column("rouge_2", sa.Float(), nullable=True),
        sa.Column("rouge_l", sa.Float(), nullable=True),
        sa.ForeignKeyConstraint(
            ["article_id", "method_id"],
            ["summaries.article_id", "summaries.method_id"],
            name=op.f("fk_summary_scores_article_id_method_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("article_id", "method_id", "origin", name=op.f("pk_summary_scores")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "summary_traits",
        sa.Column("article_id", ID, nullable=False),
        sa.Column("method_id", sa.Integer(), nullable=False),
        sa.Column("redundancy", sa.Float(), nullable=False),
        sa.ForeignKeyConstraint(
            ["article_id", "method_id"],
            ["summaries.article_id", "summaries.method_id"],
            name=op.f("fk_summary_traits_article_id_method_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("article_id", "method_id", name=op.f("pk_summary_traits")),
        sqlite_with_rowid=False,
    )
