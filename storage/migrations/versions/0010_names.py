"""Names and quotations, the datelines of fetched articles, and the analysts' views."""

import sqlalchemy as sa
from alembic import op

from storage.migrations.types import ID

revision = "0010"
down_revision = "0009"

VIEWS = {
    "view_entities": """
        SELECT x.article_id, a.dated_at, a.source, e.id AS entity_id, e.name, e.kind,
            nullif(substr(n.region, 1, 2), '') AS province_code,
            CASE WHEN length(n.region) > 2 THEN n.region END AS regency_code,
            CASE WHEN x.about THEN 1 ELSE 0 END AS is_about, x.mentions,
            CAST(x.confidence AS double precision) / 1000 AS confidence, m.model_version
        FROM article_names x JOIN names n ON n.id = x.name_id JOIN names e ON e.id = coalesce(n.root_id, n.id)
            JOIN articles a ON a.id = x.article_id AND a.analysed_at IS NOT NULL
            JOIN methods m ON m.id = a.entities_method_id""",
    "view_quotations": """
        SELECT q.article_id, a.dated_at, a.source, q.position, e.id AS entity_id, e.name AS speaker, q.role,
            CASE WHEN q.direct THEN 1 ELSE 0 END AS is_direct, q.text, m.model_version
        FROM quotations q JOIN articles a ON a.id = q.article_id AND a.analysed_at IS NOT NULL
            JOIN methods m ON m.id = a.quotes_method_id
            LEFT JOIN names n ON n.id = q.name_id LEFT JOIN names e ON e.id = coalesce(n.root_id, n.id)""",
}


def upgrade() -> None:
    op.add_column("articles", sa.Column("dateline", sa.Text()))
    op.add_column("articles", sa.Column("entities_method_id", sa.Integer()))
    op.add_column("articles", sa.Column("quotes_method_id", sa.Integer()))
    _create_names()
    _create_results()
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query}")


def _create_names() -> None:
    op.create_table(
        "names",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("region", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("parent_id", sa.Integer()),
        sa.Column("root_id", sa.Integer()),
        sa.Column("decided", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_names"),
        sa.UniqueConstraint("key", "kind", "region", name="uq_names_key_kind_region"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_names_root_id", "names", ["root_id"])
    op.create_table(
        "short_forms",
        sa.Column("short_id", sa.Integer(), nullable=False),
        sa.Column("full_id", sa.Integer(), nullable=False),
        sa.Column("articles", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("short_id", "full_id", name="pk_short_forms"),
        sqlite_with_rowid=False,
    )


def _create_results() -> None:
    op.create_table(
        "article_names",
        sa.Column("article_id", ID, nullable=False),
        sa.Column("name_id", sa.Integer(), nullable=False),
        sa.Column("mentions", sa.Integer(), nullable=False),
        sa.Column("confidence", sa.SmallInteger(), nullable=False),
        sa.Column("about", sa.Boolean(), nullable=False),
        sa.Column("forms", sa.Text()),
        sa.PrimaryKeyConstraint("article_id", "name_id", name="pk_article_names"),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name="fk_article_names_article_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "quotations",
        sa.Column("article_id", ID, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("name_id", sa.Integer()),
        sa.Column("direct", sa.Boolean(), nullable=False),
        sa.Column("role", sa.Text()),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("article_id", "position", name="pk_quotations"),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name="fk_quotations_article_id", ondelete="CASCADE"
        ),
    )
