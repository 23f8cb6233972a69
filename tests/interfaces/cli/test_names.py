"""Names from the command line, on fictional articles."""

import json

import pytest

from tests.storage.search.test_names import CRASH, MATCH, SAID


@pytest.fixture
def stocked(cli, tmp_path):
    rows = CRASH | {"published_at": "2020-01-01"}, MATCH
    lines = (json.dumps({name: value for name, value in row.items() if name != "label"}) for row in rows)
    (tmp_path / "news.jsonl").write_text("\n".join(lines))
    cli("import", str(tmp_path / "news.jsonl"))
    return cli


def quoted(cli, speaker):
    return int(cli("search", "--speaker", speaker, "--count").stdout)


def test_names_are_listed_shown_counted_and_exported(stocked, tmp_path):
    assert "Budi Hartono" in stocked("names", "--kind", "person").stdout
    assert "In 2 articles: the subject of 1" in stocked("names", "show", "pertamina").stdout
    assert SAID in stocked("names", "quotes", "-q", "Pertamina", "--about").stdout
    assert "Jawa Barat" in stocked("search", "--count-by", "province").stdout
    assert f"Budi Santoso, Direktur Utama Pertamina: “{SAID}”" in stocked("show", "1").stdout
    stocked("export", "--output", str(tmp_path / "out.jsonl"))
    row = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[0])
    assert (row["speakers"], row["provinces"]) == (["Budi Santoso"], ["Jawa Barat"])


def test_a_merge_lasts_through_analysis_backup_and_restore(stocked, tmp_path):
    stocked("names", "merge", "Budi Hartono", "Budi Santoso")
    stocked("batch", "--only", "entities", "--only", "quotes")
    stocked("batch", "--compare", "--method", "lead")
    assert quoted(stocked, "Budi Santoso") == 2
    stocked("backup", str(tmp_path / "backup.db"))
    stocked.env["RINGKAS_DATABASE_URL"] = f"sqlite:///{tmp_path}/restored.db"
    stocked("restore", str(tmp_path / "backup.db"))
    assert quoted(stocked, "Budi Santoso") == 2
    stocked("names", "separate", "Budi Hartono")
    assert quoted(stocked, "Budi Santoso") == 1


def test_pruning_forgets_the_names_of_pruned_articles(stocked):
    stocked("prune", "--keep-days", "30")
    assert "no stored article has the name" in stocked("names", "show", "Budi Santoso", code=None).stderr
    assert quoted(stocked, "Budi Hartono") == 1
