"""Watchlists saved from the page, articles marked irrelevant, sudden rises, and the store's identity."""

from uuid import uuid4

import sqlalchemy as sa
from alembic import op

from storage.migrations.types import ID, MOMENT

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "watchlists",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_watchlists")),
    )
    op.create_table(
        "watchlist_marks",
        sa.Column("id", ID, nullable=False),
        sa.Column("watchlist", sa.Text(), nullable=False),
        sa.Column("article_id", ID, nullable=False),
        sa.Column("marked_at", MOMENT, nullable=False),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name=op.f("fk_watchlist_marks_article_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_watchlist_marks")),
        sa.UniqueConstraint("watchlist", "article_id", name=op.f("uq_watchlist_marks_watchlist_article_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_watchlist_marks_article_id"), "watchlist_marks", ["article_id"])
    op.create_table(
        "watchlist_spikes",
        sa.Column("id", ID, nullable=False),
        sa.Column("watchlist", sa.Text(), nullable=False),
        sa.Column("since", MOMENT, nullable=False),
        sa.Column("until", MOMENT, nullable=False),
        sa.Column("articles", sa.Integer(), nullable=False),
        sa.Column("usual", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_watchlist_spikes")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_watchlist_spikes_watchlist_until"), "watchlist_spikes", ["watchlist", "until"])
    identity = op.create_table(
        "store_identity",
        sa.Column("uuid", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("uuid", name=op.f("pk_store_identity")),
    )
    op.bulk_insert(identity, [{"uuid": str(uuid4())}])
