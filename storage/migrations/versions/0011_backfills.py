"""Backfills, and gaps in feeds with their periods."""

import sqlalchemy as sa
from alembic import op

from storage.migrations.types import ID, MOMENT

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "backfills",
        sa.Column("id", ID, nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("started_at", MOMENT, nullable=False),
        sa.Column("feed", sa.Text(), nullable=True),
        sa.Column("gap_start", MOMENT, nullable=True),
        sa.Column("gap_end", MOMENT, nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_backfills")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_backfills_state"), "backfills", ["state"], unique=False)
    op.create_table(
        "crawls",
        sa.Column("id", ID, nullable=False),
        sa.Column("backfill_id", ID, nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=True),
        sa.Column("page", sa.Integer(), nullable=False),
        sa.Column("seen", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("listed", sa.Integer(), nullable=False),
        sa.Column("undated", sa.Integer(), nullable=False),
        sa.Column("reached", sa.Boolean(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=True),
        sa.Column("failed_days", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("done", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["backfill_id"], ["backfills.id"], name=op.f("fk_crawls_backfill_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_crawls")),
        sa.UniqueConstraint("backfill_id", "url", name=op.f("uq_crawls_backfill_id_url")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "backfill_items",
        sa.Column("backfill_id", ID, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["backfill_id"], ["backfills.id"], name=op.f("fk_backfill_items_backfill_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("backfill_id", "key", name=op.f("pk_backfill_items")),
        sqlite_with_rowid=False,
    )
    op.drop_column("feeds", "overflowed_at")
    op.add_column("jobs", sa.Column("left_site", sa.Boolean(), nullable=True))
