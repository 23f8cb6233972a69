"""The earlier versions of corrected articles."""

import sqlalchemy as sa
from alembic import op

from storage.migrations.types import ID, MOMENT

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "article_versions",
        sa.Column("id", ID, nullable=False),
        sa.Column("article_id", ID, nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("analysed", sa.Boolean(), nullable=False),
        sa.Column("replaced_at", MOMENT, nullable=False),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name=op.f("fk_article_versions_article_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_article_versions")),
    )
    op.create_index(op.f("ix_article_versions_article_id"), "article_versions", ["article_id"], unique=False)
    # An item's stamp now covers its day. The old stamps would make every listed article look corrected.
    op.execute("UPDATE feeds SET seen = NULL")
