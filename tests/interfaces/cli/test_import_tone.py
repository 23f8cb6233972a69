import csv
import json

from tests.support.tone import AWARD, FIRE, TIMETABLE


def write(path, headers, *rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([headers, *rows])
    return path


def labels(cli):
    return [json.loads(line)["tone_label"] for line in cli("export").stdout.splitlines()]


def test_a_sentimen_column_corrects_tones_and_an_unknown_value_is_reported(cli, tmp_path):
    rows = [[*FIRE.values(), " Neutral "], [*AWARD.values(), "campuran"], [*TIMETABLE.values(), ""]]
    file = write(tmp_path / "kliping.csv", ["Judul", "Isi", "SENTIMEN"], *rows)

    assert "Stored without its tone: " in cli("import", file).stderr
    assert labels(cli) == ["netral", None, None]
    assert cli.json("import", file)["mended"] == 0

    rows[1][2] = "Negatif"
    assert cli.json("import", write(file, ["Judul", "Isi", "Sentimen"], *rows))["mended"] == 1
    assert labels(cli) == ["netral", "negatif", None]
    assert "corrected to netral" in cli("show", "1").stdout


def test_an_export_comes_back_with_peoples_tones_and_never_the_models(cli, tmp_path):
    cli("import", write(tmp_path / "a.csv", ["Judul", "Isi"], FIRE.values(), AWARD.values()))
    cli("export", "--output", tmp_path / "export.csv")
    cli("import", tmp_path / "export.csv")
    assert labels(cli) == [None, None]

    with (tmp_path / "export.csv").open(newline="", encoding="utf-8-sig") as file:
        headers, fire, award = csv.reader(file)
    cli("import", write(tmp_path / "b.csv", [*headers, "Sentimen"], [*fire, ""], [*award, "netral"]))
    assert labels(cli) == [None, "netral"]


def test_with_a_subject_column_the_tone_is_towards_that_subject(cli, tmp_path):
    row = [*FIRE.values(), "Sinar Lirih", "netral"]
    cli("import", write(tmp_path / "a.csv", ["Judul", "Isi", "Subjek", "Sentimen"], row))

    assert labels(cli) == [None]
    assert cli.json("evaluate", "tone", "--stored")["subjects"]["confusion"]["netral"]["negatif"] == 1
