import json

import pytest

from ringkas.summaries.options import METHODS
from tests.support.fiction import SENTENCES, TEXT, TITLE


@pytest.fixture
def file(tmp_path):
    rows = [
        {"title": TITLE, "sentences": SENTENCES, "extractive": [[0, 1, 2], [0, 5, 6]]},
        {"title": TITLE, "text": TEXT, "summary": " ".join(SENTENCES[:4])},
        {"title": TITLE, "text": TEXT},
        {"title": TITLE, "text": TEXT, "extractive": [[40]]},
    ]
    path = tmp_path / "articles.jsonl"
    path.write_text("\n".join([*map(json.dumps, rows), "{broken"]))
    return path


def test_every_method_is_scored_and_every_row_left_out_is_named(cli, file):
    result = cli.json("evaluate", "summaries", file)
    assert (result["articles"], tuple(result["methods"])) == (2, METHODS)
    lead = result["methods"]["lead"]["scores"]
    assert (lead["precision"]["mean"], lead["precision"]["count"]) == (pytest.approx(2 / 3), 1)
    assert lead["rouge_1"] == {"mean": 1, "margin": 0, "count": 2}
    assert [row["row"] for row in result["skipped"]] == [3, 4, 5]
    assert "no reference" in result["skipped"][0]["cause"]


def test_the_table_and_chart_compare_the_named_methods(cli, file):
    done = cli("evaluate", "summaries", file, "-m", "lead,dice", "--chart", "scores.svg")
    assert "Points over lead" in done.stdout
    assert "jaccard" not in done.stdout
    assert "row 3: no reference" in done.stderr
    assert "ROUGE-L" in (cli.home / "scores.svg").read_text()


def test_a_charts_name_is_refused_before_the_scoring(cli, file):
    done = cli("evaluate", "summaries", file, "--chart", "scores.doc", code=2)
    assert (done.stdout, ".png" in done.stderr) == ("", True)


def test_a_file_without_references_is_an_error(cli, file):
    file.write_text(json.dumps({"text": TEXT}))
    assert "--map summary=HEADER" in cli("evaluate", "summaries", file, code=2).stderr
