"""The search index. Rebuilding `articles` or `summaries` on SQLite drops their triggers: make them again."""

import sqlalchemy as sa
from alembic import op

from storage.migrations.types import ID

revision = "0002"
down_revision = "0001"

FACETS = ("topic", "source", "region", "section", "methods")
WATCHED = "analysed_at, dated_at, source, region, section, label, topic, confidence"

# Triggers keep the entries, so that no writer of articles can forget them.
ENTER = """
    INSERT INTO search_entries (key, article_id, source, region, section, topic, confidence, methods)
    SELECT (({seconds}) << 30) + new.id % (1 << 30), new.id, new.source, new.region, new.section,
        coalesce(new.label, new.topic), CASE WHEN new.label IS NULL THEN new.confidence ELSE 1 END,
        coalesce((SELECT ' ' || name || ' ' FROM methods WHERE id = new.summary_method_id), ' ')
    WHERE new.analysed_at IS NOT NULL
    ON CONFLICT (article_id) DO UPDATE SET key = excluded.key, source = excluded.source,
        region = excluded.region, section = excluded.section, topic = excluded.topic,
        confidence = excluded.confidence;
    DELETE FROM search_entries WHERE article_id = new.id AND new.analysed_at IS NULL;
"""
NOTE_METHOD = """
    UPDATE search_entries SET methods = search_entries.methods || method.name || ' '
    FROM methods AS method
    WHERE article_id = new.article_id AND method.id = new.method_id
        AND search_entries.methods NOT LIKE '% ' || method.name || ' %';
"""
# PostgreSQL's index has no positions, so for phrases it also holds each pair of neighbouring words, as one of
# 8,192 codes. So few are cheap to write, and fit beside the most words that an article may have.
# A high cost and no statistics keep the planner on the index, even for a word that is everywhere.
VECTOR = """
    CREATE FUNCTION search_vector(terms text) RETURNS tsvector
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE COST 2000 AS $$
    DECLARE words text[] := string_to_array(btrim(terms), ' ');
    BEGIN
        RETURN array_to_tsvector(words || ARRAY(
            SELECT '+' || to_hex(hashtext(word || following) & 8191)
            FROM (SELECT unnest(words) AS word, unnest(words[2:]) AS following) AS pairs
            WHERE ascii(following) <> ascii('_')  -- stems are in no phrase
        ));
    END $$
"""
SINCE_1900, LAST_SECOND = 2_208_988_800, 2**33 - 2


def upgrade() -> None:
    op.create_table(
        "search_entries",
        sa.Column("key", ID, autoincrement=False, nullable=False),
        sa.Column("article_id", ID, nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("region", sa.Text()),
        sa.Column("section", sa.Text()),
        sa.Column("topic", sa.Text()),
        sa.Column("confidence", sa.Float()),
        sa.Column("methods", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_search_entries"),
        sa.UniqueConstraint("article_id", name="uq_search_entries_article_id"),
        sa.ForeignKeyConstraint(
            ["article_id"], ["articles.id"], name="fk_search_entries_article_id", ondelete="CASCADE"
        ),
    )
    for facet in FACETS:
        columns = [facet, "key", *(other for other in FACETS if other != facet), "confidence"]
        op.create_index(f"ix_search_entries_{facet}", "search_entries", columns)
    op.create_table(
        "search_texts",
        sa.Column("key", ID, autoincrement=False, nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_search_texts"),
        sa.ForeignKeyConstraint(
            ["key"],
            ["search_entries.key"],
            name="fk_search_texts_key",
            ondelete="CASCADE",
            onupdate="CASCADE",
        ),
    )
    for statement in _sqlite() if op.get_bind().dialect.name == "sqlite" else _postgresql():
        op.execute(statement)


def _sqlite() -> list[str]:
    seconds = f"strftime('%s', substr(new.dated_at, 1, 19)) + {SINCE_1900}"
    enter = ENTER.format(seconds=f"max(0, min({seconds}, {LAST_SECOND}))")
    add = "INSERT INTO search_words (rowid, terms) VALUES (new.key, new.terms);"
    drop = "INSERT INTO search_words (search_words, rowid, terms) VALUES ('delete', old.key, old.terms);"
    triggers = {
        "search_article_added": ("INSERT ON articles WHEN new.analysed_at IS NOT NULL", enter),
        "search_article_changed": (f"UPDATE OF {WATCHED} ON articles", enter),
        "search_summary_added": ("INSERT ON summaries", NOTE_METHOD),
        "search_text_added": ("INSERT ON search_texts", add),
        "search_text_changed": ("UPDATE ON search_texts", drop + add),
        "search_text_removed": ("DELETE ON search_texts", drop),
    }
    return [
        """CREATE VIRTUAL TABLE search_words USING fts5(
            terms, content=search_texts, content_rowid=key, columnsize=0, tokenize="ascii tokenchars '_.,'"
        )""",
        *(f"CREATE TRIGGER {name} AFTER {when} BEGIN {body} END" for name, (when, body) in triggers.items()),
    ]


def _postgresql() -> list[str]:
    seconds = f"floor(extract(epoch FROM new.dated_at))::bigint + {SINCE_1900}"
    enter = ENTER.format(seconds=f"greatest(0, least({seconds}, {LAST_SECOND}))")
    function = "CREATE FUNCTION {}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {} RETURN NULL; END $$"
    triggers = {
        "search_article_added": ("INSERT ON articles", "WHEN (new.analysed_at IS NOT NULL)", "search_enter"),
        "search_article_changed": (f"UPDATE OF {WATCHED} ON articles", "", "search_enter"),
        "search_summary_added": ("INSERT ON summaries", "", "search_note_method"),
    }
    return [
        function.format("search_enter", enter),
        function.format("search_note_method", NOTE_METHOD),
        *(
            f"CREATE TRIGGER {name} AFTER {event} FOR EACH ROW {when} EXECUTE FUNCTION {call}()"
            for name, (event, when, call) in triggers.items()
        ),
        VECTOR,
        "CREATE INDEX search_words ON search_texts USING gin (search_vector(terms))",
        "ALTER INDEX search_words ALTER COLUMN 1 SET STATISTICS 0",
        # With the terms out of line, reading the keys of every match touches few pages.
        "ALTER TABLE search_texts SET (toast_tuple_target = 128)",
    ]
