"""What a page or an archive is checked against: the feed's new headline, and what a crawl has been shown."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("articles", sa.Column("listed_title", sa.Text(), nullable=True))
    for name in "up_to_date", "promised":
        op.add_column("crawls", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
