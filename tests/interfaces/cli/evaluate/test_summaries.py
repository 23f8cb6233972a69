import csv
import json

import pytest
from openpyxl import load_workbook

from ringkas.summaries.options import METHODS
from tests.support.fiction import SENTENCES, TEXT, TITLE
from tests.support.topics import write_csv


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


def table(text):
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))


def test_a_grid_has_a_row_for_each_method_and_setting(cli, file):
    grid = ("-m", "cosine,textrank", "--lambda", "0.3", "--lambda", "0.7:0.9:0.1")
    done = cli("evaluate", "summaries", file, *grid, "--format", "csv", "--chart", "curves.svg")
    assert [(row["method"], row["lambda"]) for row in table(done.stdout)] == [
        *(("cosine", value) for value in ("0.3", "0.7", "0.8", "0.9")),
        ("textrank", ""),
    ]
    assert "--lambda does not apply to textrank" in done.stderr
    assert "λ" in (cli.home / "curves.svg").read_text()


def test_one_run_saves_every_format_with_each_articles_scores_and_the_versions(cli, file):
    outputs = [part for ending in ("csv", "xlsx", "md", "tex") for part in ("-o", f"r.{ending}")]
    cli("evaluate", "summaries", file, "-m", "lead,dice", *outputs)
    articles = table((cli.home / "r.articles.csv").read_text())
    assert [(row["article"], row["method"]) for row in articles][:3] == [
        ("1", "lead"),
        ("1", "dice"),
        ("2", "lead"),
    ]
    assert (articles[0]["picked"], float(articles[0]["Precision"])) == ("0 1 2", pytest.approx(2 / 3))
    assert load_workbook(cli.home / "r.xlsx").sheetnames == ["scores", "significance", "articles", "versions"]
    assert all("ringkas evaluate summaries" in (cli.home / name).read_text() for name in ("r.md", "r.tex"))


def test_the_users_own_summaries_are_scored_and_never_taken_for_references(cli, tmp_path):
    own = (f"{SENTENCES[0]} {SENTENCES[5]}", "0, 5", "")
    lines = [(TITLE, TEXT, SENTENCES[0], "[[0, 1]]", mine, "[0]") for mine in own]
    header = ("judul", "isi", "reference", "extractive", "Ringkasan", "lead")
    systems = ("--system", "ringkasan", "--system", "lead")
    result = cli.json(
        "evaluate", "summaries", write_csv(tmp_path / "a.csv", lines, header), "-m", "lead", *systems
    )
    mine = result["methods"]["ringkasan"]["scores"]
    assert (mine["f"]["mean"], mine["f"]["margin"]) == (0.5, 0)
    assert mine["rouge_1"]["mean"] < result["methods"]["lead (yours)"]["scores"]["rouge_1"]["mean"] == 1
    assert result["methods"]["lead"]["baseline"] == "ringkasan"
    assert result["methods"]["lead"]["tests"]["f"]["difference"]["mean"] == pytest.approx(0.3)
    assert [row["row"] for row in result["skipped"]] == [4]


def test_results_are_printed_though_their_file_cannot_be_written(cli, file):
    (cli.home / "r.csv").mkdir()
    assert "ROUGE-1" in cli("evaluate", "summaries", file, "-o", "r.csv", code=1).stdout


def test_stored_articles_score_as_their_file_does(cli, database_url, tmp_path):
    cli.env["RINGKAS_DATABASE_URL"] = database_url
    assert "--study NAME" in cli("evaluate", "summaries", "--stored", code=2).stderr
    rows = [
        {"title": TITLE, "text": TEXT, "extractive": [[0, 1, 2], [0, 5, 6]]},
        {"title": "Lain", "sentences": SENTENCES[::-1], "summary": SENTENCES[3]},
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    cli("import", "a.jsonl")
    stored, read = (
        cli.json("evaluate", "summaries", source, "-n", "1,3") for source in ("--stored", "a.jsonl")
    )
    assert stored["articles"] == 2 and stored["methods"] == read["methods"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--lambda 0,7", "decimal point"),
        ("--lambda 1.5", "from 0 to 1"),
        ("--lambda nan", "takes numbers"),
        ("--lambda 0.1:0.9", "is no range"),
        ("--lambda 0:1:0.000001", "the limit is 1,000"),
        ("-n 2.5", "whole numbers"),
        ("-w 0", "at least 1"),
        ("--stemmer x", "porter"),
        ("--baseline x", "not in this experiment"),
        ("--system x", "there is no column 'x'"),
        ("--measure x", "rouge_1"),
        ("--table x", "significance"),
        ("-o r.doc", ".tex"),
        ("--stored", "either"),
        ("--since 7d", "add --stored"),
    ],
)
def test_a_wrong_option_is_explained(cli, file, options, message):
    assert message in cli("evaluate", "summaries", file, *options.split(), code=2).stderr
