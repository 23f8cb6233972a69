"""Which sitemaps have listed articles that no feed did."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("feeds", sa.Column("lists_more", sa.Boolean, nullable=False, server_default=sa.false()))
