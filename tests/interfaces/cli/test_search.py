import json
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from tests.support.store import add_articles, context_for

# Fiction.
ARTICLES = (
    {"title": "Beras \x1b[2Jmahal", "text": "Pedagang menaikkan harga beras di Bali.", "label": "ekonomi"},
    {
        "title": "Video: harga cabai",
        "text": "Harga cabai turun.",
        "content": "teaser",
        "teaser_reason": "media",
    },
)


@pytest.fixture
def stocked(cli):
    context = context_for(cli.env["RINGKAS_DATABASE_URL"])
    days = ({"published_at": datetime(2026, 8, day, 18, tzinfo=UTC)} for day in (11, 12))
    add_articles(context, *(fields | day for fields, day in zip(ARTICLES, days, strict=True)))
    context.database.close()
    return cli


def test_hits_are_newest_first_and_teasers_are_marked(stocked):
    shown = stocked("search", "harga").stdout
    assert shown.index("[2] Video") < shown.index("TEASER ONLY (media)") < shown.index("[1] Beras")
    assert "2026-08-12 01:00 WIB · antara · ekonomi (label)" in shown
    assert "\x1b" not in shown


def test_json_has_exports_names_and_values(stocked):
    [hit] = stocked.json("search", "kenaikan", "harga -cabai", "--topic", "ekonomi")
    exported = json.loads(stocked("export", "-q", "beras").stdout)
    names = [
        "id",
        "url",
        "source",
        "title",
        "published_at",
        "content",
        "summary",
        "topic",
        "confidence",
        "story_id",
    ]
    assert [hit[name] for name in names] == [exported[name] for name in names]


def test_the_next_page_is_offered(stocked):
    cursor = stocked("search", "--limit", 1).stderr.split()[-1]
    assert [hit["id"] for hit in stocked.json("search", "--cursor", cursor)] == [1]


def test_counts(stocked):
    assert stocked.json("search", "harga", "--count") == 2
    assert stocked.json("search", "beras", "--count-by", "day") == [{"day": "2026-08-12", "count": 1}]


def test_mistakes_are_explained(stocked):
    assert "stored sources: antara" in stocked("search", "--source", "antra").stderr
    assert (
        "'sport' is not among the stored topics" in stocked("search", "harga -topic:sport", "--count").stderr
    )
    assert "unknown summary method" in stocked("search", "--method", "x", code=2).stderr
    assert "write NOT" in stocked("search", "tafsir", "-quran", code=2).stderr
    assert "no article 99" in stocked("show", 99, code=1).stderr


def test_show_gives_the_text_and_each_result(stocked):
    shown = stocked("show", 1).stdout
    assert all(part in shown for part in ("Summary by learned", "redundancy", "Topic by", "(0) Pedagang"))
    assert stocked.json("show", 2)["summaries"][0]["sentences"][0]["rank"] == 1


def test_searching_loads_nothing_heavy(stocked):
    line = [sys.executable, "-X", "importtime", "-m", "interfaces.cli", "search", "harga"]
    done = subprocess.run(line, env=stocked.env, capture_output=True, text=True, check=True)
    loaded = {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}
    assert not loaded & {"numpy", "alembic", "scraper", "rich", "sqlalchemy.dialects.postgresql"}
