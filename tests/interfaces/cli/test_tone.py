"""All articles here are fiction."""

import csv

from tests.support.tone import AWARD, FIRE

VILLAGES = [
    f"{first}{last}" for first in ("Suka", "Karang", "Tegal", "Wono") for last in ("lirih", "sunyi", "senja")
]


def write_labels(path):
    """For this user, a rival's opening is bad news."""
    with path.open("w", newline="") as file:
        rows = [[f"Toko Zebrana Resmikan Gerai di {name}", "Negatif"] for name in VILLAGES]
        csv.writer(file).writerows([["Judul", "Sentimen"], *rows])
    return path


def test_one_articles_tone_is_printed_with_its_sentence(cli, tmp_path):
    (tmp_path / "a.txt").write_text(FIRE["text"])

    assert cli("tone", tmp_path / "a.txt").stdout.startswith("negatif (0.")
    assert "does not name Pelni" in cli("tone", tmp_path / "a.txt", "--subject", "Pelni").stdout


def test_corrections_teach_a_model_that_the_workers_then_use(cli, tmp_path):
    model, unseen = tmp_path / "tone.npz", tmp_path / "unseen.csv"
    unseen.write_text(f"Judul\nToko Zebrana Resmikan Gerai di Tanjung Lirih\n{AWARD['title']}\n")
    cli("import", unseen, write_labels(tmp_path / "labels.csv"))
    assert cli.json("evaluate", "tone", "--stored")["articles"]["accuracy"] == 0

    trained = cli.json("train", "--task", "tone", "--stored", "--output", model)
    cli.env["RINGKAS_ANALYSIS__TONE_MODEL"] = str(model)
    cli("batch", "--outdated", "--only", "tone")

    assert trained["articles"]["after"]["accuracy"] == 1
    assert [cli.json("show", number)["tone"] for number in "12"] == ["negatif", "positif"]
    assert cli.json("show", "1")["tones"][0]["model_version"] == trained["version"]


def test_training_refuses_too_few_labels_and_never_overwrites_another_file(cli, tmp_path):
    labels, few = write_labels(tmp_path / "labels.csv"), tmp_path / "few.csv"
    few.write_text("Judul,Sentimen\nHarga beras naik,negatif\nHarga cabai turun,1\n")
    train = ("train", "--task", "tone", "--output")

    refusal = cli(*train, tmp_path / "a.npz", few, code=2).stderr
    assert "at least 5" in refusal and "row 3: there is no tone '1'" in refusal
    assert "is not a tone model" in cli(*train, labels, labels, code=2).stderr
    assert "no matching article" in cli(*train, tmp_path / "a.npz", "--stored", code=2).stderr
