"""An article's second topic."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for table in "articles", "classifications":
        op.add_column(table, sa.Column("second_topic", sa.Text()))
    op.create_index(op.f("ix_articles_second_topic"), "articles", ["second_topic"])
