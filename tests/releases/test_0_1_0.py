"""What release 0.1.0 stored still opens, whole. 0.1.0/README.md describes the files.

Later releases may add fields to a reply, a view or an export. They may not drop or change the released ones.
"""

import csv
import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import ANY

import pytest
from sqlalchemy import text

import ringkas
from storage.watchlists.matches import count_matches
from tests.support.browser import serving
from tests.support.command import Command
from tests.support.topics import FISHING
from workers.context import Context
from workers.settings.loading import load_settings

RELEASED = Path(__file__).with_name("0.1.0")
VIEWS = {
    "view_articles": "article_id",
    "view_summaries": "article_id, method_id",
    "view_sentences": "article_id, method_id, position",
    "view_scores": "article_id, method_id, reference_origin",
    "view_topics": "article_id, method_id",
}


def unpacked(name):
    return gzip.decompress((RELEASED / f"{name}.gz").read_bytes())


def json_lines(content):
    return [json.loads(line) for line in content.splitlines()]


REPLIES = json.loads(unpacked("replies.json"))
# The changelog names this change: a story's topic follows its articles' labels, which 0.1.0 ignored.
for story in REPLIES["/api/stories?since=2026-01-01"]:
    story["topic"] = {8: "sains", 17: "Pembangunan Desa"}.get(story["id"], story["topic"])
# So does this one: a story's headline and summary are chosen when it is read, now to give its latest state.
for path, reply in REPLIES.items():
    if path.startswith("/api/stories"):
        for story in reply if isinstance(reply, list) else [reply]:
            for chosen in story.keys() & {"headline", "lead", "summary"}:
                story[chosen] = ANY
EXPORTED = json_lines((RELEASED / "export.jsonl").read_text(encoding="utf-8"))


def assert_kept(released, found, place=""):
    """Everything in `released` is in `found`, whose objects may have more fields."""
    if isinstance(released, dict):
        for name, value in released.items():
            assert name in found, f"{place}.{name} is missing"
            assert_kept(value, found[name], f"{place}.{name}")
    elif isinstance(released, list):
        assert len(found) == len(released), place
        for position, (old, new) in enumerate(zip(released, found, strict=True)):
            assert_kept(old, new, f"{place}[{position}]")
    else:
        assert found == (pytest.approx(released) if isinstance(released, float) else released), place


@pytest.fixture(scope="module", params=["store", "backup-sqlite", "backup-postgresql", "store-postgresql"])
def upgraded(request, tmp_path_factory):
    """The command, with the released settings and the released store: opened in place, or restored."""
    cli = Command(tmp_path_factory.mktemp("upgraded"))
    for name in "ringkas.toml", "desa.npz":
        shutil.copy(RELEASED / name, cli.home)
    kind, _, target = request.param.partition("-")
    file = cli.home / ("released.db" if target else "ringkas.db")
    file.write_bytes(unpacked("ringkas.db" if kind == "store" else "backup.db"))
    if target == "postgresql":
        cli.env["RINGKAS_DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
    if target:
        cli("restore", file)
    return cli


@pytest.fixture(scope="module")
def site(upgraded):
    with pytest.MonkeyPatch.context() as patch:
        for name in "RINGKAS_CONFIG", "RINGKAS_DATABASE_URL":
            patch.setenv(name, upgraded.env[name])
        context = Context.open()
    with closing(context.database), serving(context) as client:
        client.context = context
        yield client


def test_the_api_finds_every_article_result_reference_story_study_and_delivery(site):
    for path, released in REPLIES.items():
        assert_kept(released, site.get(path).raise_for_status().json(), path)


def test_the_export_has_the_same_articles(upgraded):
    assert_kept(EXPORTED, json_lines(upgraded("export").stdout))


def test_a_study_exports_the_same_picks(upgraded):
    def rows(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    upgraded("studies", "export", "Guru 2026", "--output", "picks.csv")

    assert_kept(rows(RELEASED / "picks.csv"), rows(upgraded.home / "picks.csv"))


def test_an_overlapping_study_keeps_its_own_copy_of_the_shared_picks(site):
    rows = json_lines(site.get("/api/studies/2/picks").text)

    both = {"Ani": [0, 1, 3], "Budi": [0, 2, 3]}
    assert [(row["id"], dict(zip(row["respondents"], row["extractive"], strict=True))) for row in rows] == [
        (15, {"Budi": [0, 2, 3]}),
        (8, both | {"Ani": [1, 2, 3]}),
        (16, both),
        (17, both),
    ]


def test_a_shared_pick_is_withdrawn_from_both_studies(cli):
    (cli.home / "ringkas.db").write_bytes(unpacked("ringkas.db"))

    cli("studies", "withdraw", 16, "Ani")

    assert [study["respondents"][0]["done"] for study in cli.json("studies")] == [2, 1]


def test_a_correction_stands_and_an_undone_one_does_not(site):
    assert "Ani set the topic to Other" in site.get("/articles/8").text
    assert "Budi set the topic to Science" in site.get("/articles/15").text


def test_watchlists_remember_the_stories_that_they_matched(site):
    # Not through the command, which counts only the last week's.
    with site.context.database.read() as connection:
        assert count_matches(connection, datetime(2026, 1, 1, tzinfo=UTC)) == {"Banjir": 1, "Hukum": 1}


def test_the_sql_views_give_the_same_rows(site, tmp_path):
    def as_in_sqlite(value):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f}" if isinstance(value, datetime) else value

    (tmp_path / "released.db").write_bytes(unpacked("ringkas.db"))
    with closing(sqlite3.connect(tmp_path / "released.db")) as old, site.context.database.read() as new:
        old.row_factory = sqlite3.Row
        for view, order in VIEWS.items():
            query = f"SELECT * FROM {view} ORDER BY {order}"
            found = [
                {k: as_in_sqlite(v) for k, v in row.items()} for row in new.execute(text(query)).mappings()
            ]
            assert_kept([dict(row) for row in old.execute(query)], found, view)


def test_the_upgraded_store_takes_new_work(cli):
    (cli.home / "ringkas.db").write_bytes(unpacked("ringkas.db"))
    (cli.home / "new.txt").write_text(FISHING)

    cli("import", "new.txt")
    cli("batch", "--outdated")

    assert [row["id"] for row in json_lines(cli("export").stdout)] == [*range(1, len(EXPORTED) + 2)]


@pytest.mark.parametrize("extension", ["jsonl", "csv", "xlsx"])
def test_an_export_imports_as_the_same_articles(cli, extension):
    fields = (
        "url",
        "source",
        "region",
        "title",
        "text",
        "content",
        "section",
        "author",
        "label",
        "references",
    )
    cli.env["RINGKAS_TIMEZONE"] = "Asia/Makassar"

    cli("import", RELEASED / f"export.{extension}")

    released = [{name: row[name] for name in (*fields, "published_at")} for row in EXPORTED]
    assert_kept(released, json_lines(cli("export").stdout))


def test_the_settings_mean_the_same(monkeypatch):
    monkeypatch.setenv("RINGKAS_CONFIG", str(RELEASED / "ringkas.toml"))

    settings = load_settings()

    assert (settings.timezone, settings.lease_seconds, settings.analysis.sentences) == (
        "Asia/Makassar",
        240,
        2,
    )
    assert [source.name for source in settings.sources] == ["kabar-fiksi", "warta-fiksi"]
    assert [destination.type for destination in settings.destinations] == ["webhook", "email"]
    assert [schedule.job for schedule in settings.schedules] == ["backup", "batch", "export", "digest"]


@pytest.mark.parametrize(
    ("file", "version", "confidence"),
    [("desa.npz", "664d217af0e4", 0.984), ("desa-knn.npz", "cdc3c62645ef", 0.983)],
)
def test_a_trained_topic_model_gives_the_same_answer(file, version, confidence):
    result = ringkas.classify(FISHING, model=RELEASED / file)

    assert (result.topic, result.model_version) == ("kelautan", version)
    assert result.confidence == pytest.approx(confidence, abs=0.005)
