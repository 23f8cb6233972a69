import json

import pytest

TEXT = "Ratna Wulandari tiba di Surabaya."


def write(path, *rows):
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return path


def test_scores_names_by_kind(cli, tmp_path):
    file = write(
        tmp_path / "names.jsonl",
        {"text": TEXT, "entities": [[0, 15, "person"], [24, 32, "organization"]]},
        {"text": "Hujan turun di Medan.", "entities": []},
    )
    kinds = cli.json("evaluate", "entities", file)["kinds"]
    assert kinds["person"] == {"precision": 1, "recall": 1, "f1": 1, "marked": 1, "found": 1}
    assert kinds["all"] == {
        "precision": pytest.approx(1 / 3),
        "recall": 0.5,
        "f1": 0.4,
        "marked": 2,
        "found": 3,
    }


def test_reads_names_from_a_spreadsheet_and_draws_them(cli, tmp_path):
    file = tmp_path / "nama.csv"
    file.write_text(f"Kalimat;Entitas\n{TEXT};[['Ratna Wulandari', 'PER'], ['Surabaya', 'Lokasi']]\n")
    assert cli.json("evaluate", "entities", file)["kinds"]["all"]["f1"] == 1
    assert "Precision" in cli("evaluate", "entities", file, "--chart", tmp_path / "names.png").stdout
    assert (tmp_path / "names.png").stat().st_size


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ([[0, 99, "person"]], "within the text"),
        ([[0, 5, "animal"]], "'animal' is not"),
        ("Ratna", "must be a list"),
    ],
)
def test_names_an_unusable_row_and_leaves_it_out(cli, tmp_path, marks, cause):
    good = {"text": TEXT, "entities": [[0, 15, "person"]]}
    result = cli("evaluate", "entities", write(tmp_path / "a.jsonl", good, {"text": TEXT, "entities": marks}))
    assert "row 2" in result.stderr
    assert cause in result.stderr


def test_scores_quotations_and_their_speakers(cli, tmp_path):
    text = '"Stok masih cukup," kata Kombes Ratna Wulandari. "Harga akan turun," kata Hendra Saputra.'
    quotes = [
        {"text": "Stok masih cukup", "speaker": "Kombes Ratna Wulandari"},
        {"text": "Harga akan turun", "speaker": "Budi Santoso"},
        {"text": "Ini tidak pernah dikatakan", "speaker": None},
    ]
    file = write(tmp_path / "quotes.jsonl", {"text": text, "quotes": quotes})
    scores = cli.json("evaluate", "quotes", file)
    assert (scores["found"], scores["right"], scores["wrong"]) == (pytest.approx(2 / 3), 0.5, 0.5)
    assert "Wrong speaker" in cli("evaluate", "quotes", file).stdout
