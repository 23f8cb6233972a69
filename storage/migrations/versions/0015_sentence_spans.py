"""A summary's sentence becomes a span of that summary's text, in place of a second copy."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

LOCATE = """
    UPDATE summary_sentences AS x SET start = {find}(s.text, x.text) - 1, length = length(x.text)
    FROM summaries AS s WHERE s.article_id = x.article_id AND s.method_id = x.method_id
"""
VIEW = """
    VIEW view_sentences AS
    SELECT s.article_id, m.id AS method_id, m.name AS method, m.parameters, m.model_version,
        CASE WHEN m.id = a.summary_method_id THEN 1 ELSE 0 END AS is_current,
        x.position, x.rank, x.relevance, x.redundancy, x.score, substr(s.text, x.start + 1, x.length) AS text
    FROM summaries s JOIN methods m ON m.id = s.method_id
        JOIN articles a ON a.id = s.article_id AND a.analysed_at IS NOT NULL
        JOIN summary_sentences x ON x.article_id = s.article_id AND x.method_id = s.method_id
"""


def upgrade() -> None:
    for name in "start", "length":
        op.add_column("summary_sentences", sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    if op.get_bind().dialect.name == "sqlite":
        statements = [LOCATE.format(find="instr"), "DROP VIEW view_sentences", f"CREATE {VIEW}"]
    else:  # replacing a view keeps what was granted on it
        statements = [LOCATE.format(find="strpos"), f"CREATE OR REPLACE {VIEW}"]
    for statement in *statements, "ALTER TABLE summary_sentences DROP COLUMN text":
        op.execute(statement)
