"""Watchlist matches and deliveries."""

import sqlalchemy as sa
from alembic import op

from storage.migrations.types import ID, MOMENT

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "deliveries",
        sa.Column("id", ID, nullable=False),
        sa.Column("destination", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("watchlist", sa.Text(), nullable=True),
        sa.Column("alerts", sa.Integer(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=True),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("sealed_at", MOMENT, nullable=True),
        sa.Column("sent_at", MOMENT, nullable=True),
        sa.Column("remark", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deliveries")),
        sa.UniqueConstraint("destination", "key", name=op.f("uq_deliveries_destination_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_deliveries_created_at"), "deliveries", ["created_at"], unique=False)
    op.create_index(
        op.f("ix_deliveries_destination_sent_at"), "deliveries", ["destination", "sent_at"], unique=False
    )
    op.create_index(
        op.f("ix_deliveries_destination_watchlist_sealed_at"),
        "deliveries",
        ["destination", "watchlist", "sealed_at"],
        unique=False,
    )
    op.create_table(
        "watchlist_matches",
        sa.Column("story_id", ID, nullable=False),
        sa.Column("watchlist", sa.Text(), nullable=False),
        sa.Column("article_id", ID, nullable=True),
        sa.Column("matched_at", MOMENT, nullable=False),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name=op.f("fk_watchlist_matches_article_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("story_id", "watchlist", name=op.f("pk_watchlist_matches")),
    )
    op.create_index(
        op.f("ix_watchlist_matches_article_id"), "watchlist_matches", ["article_id"], unique=False
    )
    op.create_index(
        op.f("ix_watchlist_matches_matched_at"), "watchlist_matches", ["matched_at"], unique=False
    )
    op.create_index(
        op.f("ix_watchlist_matches_watchlist_matched_at"),
        "watchlist_matches",
        ["watchlist", "matched_at"],
        unique=False,
    )
