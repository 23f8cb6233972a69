"""A run's outcome, with the code and parameters that translate it."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("runs", sa.Column("outcome_message", sa.Text()))
