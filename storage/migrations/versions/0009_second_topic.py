"""An article's second topic, and the sections that stand for six new topics."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

SECTIONS = {
    "agama": "agama religi haji khazanah hikmah",
    "bencana": "bencana",
    "budaya": "budaya senibudaya",
    "cuaca": "cuaca",
    "lingkungan": "lingkungan lingkunganhidup",
    "sosial": "sosial disabilitas",
}


def upgrade() -> None:
    for table in "articles", "classifications":
        op.add_column(table, sa.Column("second_topic", sa.Text()))
    op.create_index(op.f("ix_articles_second_topic"), "articles", ["second_topic"])
    # A user may have mapped one of these sections already.
    insert = sa.text("INSERT INTO section_topics VALUES (:section, :topic) ON CONFLICT DO NOTHING")
    rows = [{"section": name, "topic": topic} for topic, names in SECTIONS.items() for name in names.split()]
    op.get_bind().execute(insert, rows)
