"""On SQLite, compress each article's search terms. PostgreSQL compresses them by itself.

FTS5 can no longer read them from the table, so the index becomes contentless and is built again.
"""

from alembic import op

revision = "0013"
down_revision = "0012"

ADD = "INSERT INTO search_words (rowid, terms) VALUES (new.key, decompress(new.terms));"
DROP = (
    "INSERT INTO search_words (search_words, rowid, terms) VALUES ('delete', old.key, decompress(old.terms));"
)
STATEMENTS = [
    "DROP TABLE search_words",
    "ALTER TABLE search_texts RENAME TO plain_texts",
    """CREATE TABLE search_texts (
        "key" INTEGER NOT NULL,
        terms BLOB NOT NULL,
        CONSTRAINT pk_search_texts PRIMARY KEY ("key"),
        CONSTRAINT fk_search_texts_key FOREIGN KEY ("key") REFERENCES search_entries ("key")
            ON DELETE CASCADE ON UPDATE CASCADE
    )""",
    """CREATE VIRTUAL TABLE search_words USING fts5(
        terms, content='', columnsize=0, tokenize="ascii tokenchars '_.,'"
    )""",
    f"CREATE TRIGGER search_text_added AFTER INSERT ON search_texts BEGIN {ADD} END",
    f"CREATE TRIGGER search_text_changed AFTER UPDATE ON search_texts BEGIN {DROP} {ADD} END",
    f"CREATE TRIGGER search_text_removed AFTER DELETE ON search_texts BEGIN {DROP} END",
    'INSERT INTO search_texts SELECT "key", compress(terms) FROM plain_texts ORDER BY "key"',
    "DROP TABLE plain_texts",
]


def upgrade() -> None:
    if op.get_bind().dialect.name != "sqlite":
        return
    for event in "added", "changed", "removed":
        op.execute(f"DROP TRIGGER search_text_{event}")
    for statement in STATEMENTS:
        op.execute(statement)
