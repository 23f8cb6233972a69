"""All sample text here is fiction."""

import csv
import json

import pytest

TEXT = "Bekasi (ANTARA) - Warga di Bekasi membangun 2 rumah. Air surut.Pewarta: RinaEditor: Budi"


def test_each_step_is_shown(cli):
    shown = cli("preprocess", "--title", "Rumah Dibangun", stdin=TEXT).stdout
    assert "Cleaned\nWarga di Bekasi membangun 2 rumah. Air surut.\n" in shown
    assert "Title\n  text      Rumah Dibangun\n" in shown
    assert (
        "  folded    warga di bekasi membangun 2 rumah.\n"
        "  tokens    warga | di | bekasi | membangun | 2 | rumah\n"
        "  filtered  warga | bekasi | membangun | 2 | rumah\n"
        "  stems     warga | bekasi | bangun | 2 | rumah\n"
    ) in shown


@pytest.mark.parametrize(
    ("options", "stems"),
    [
        (["--profile", "paper"], "warga bekas bangun rumah"),
        (["--stemmer", "none"], "warga bekasi membangun 2 rumah"),
        (["--keep", "words.txt"], "bangun rumah"),
    ],
)
def test_options_change_the_stems(cli, options, stems):
    (cli.home / "words.txt").write_text("bangun\nrumah\n")
    assert cli.json("preprocess", *options, stdin=TEXT)["sentences"][0]["stems"] == stems.split()


def test_other_languages_get_a_warning(cli):
    assert "not look Indonesian" in cli("preprocess", stdin="The water is rising in the village.").stderr


@pytest.mark.parametrize(
    ("options", "text", "message"),
    [([], "", "no text"), (["--profile", "x"], TEXT, "default, paper"), (["--stemmer", "x"], TEXT, "porter")],
)
def test_mistakes_are_explained(cli, options, text, message):
    assert message in cli("preprocess", *options, stdin=text, code=2).stderr


def test_a_word_list_in_another_encoding_is_named(cli):
    (cli.home / "words.txt").write_bytes("café".encode("cp1252"))
    assert (
        "words.txt: it is not UTF-8 text after 'caf'"
        in cli("preprocess", "--keep", "words.txt", stdin=TEXT, code=2).stderr
    )


@pytest.mark.parametrize("source", ["a.csv", "--stored"])
def test_a_corpus_becomes_a_table_with_a_column_for_each_step(cli, source):
    (cli.home / "a.csv").write_text(f"judul,isi,kelas\nRumah Dibangun,{TEXT},sosial\n")
    cli("import", "a.csv")
    cli("preprocess", source, "-o", "steps.jsonl")
    row = json.loads((cli.home / "steps.jsonl").read_text())
    assert (row["label"], row["title_stems"]) == ("sosial", "rumah bangun")
    assert row["cleaned"] == "Warga di Bekasi membangun 2 rumah. Air surut."
    assert row["tokens"] == "warga di bekasi membangun 2 rumah air surut"
    assert row["stems"] == "warga bekasi bangun 2 rumah air surut"


def test_sentences_are_numbered_as_references_count_them(cli):
    rows = [{"sentences": ["Air naik.", "Baca juga: Harga Cabai Naik", "Warga pergi."]}, {"text": ""}]
    (cli.home / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = cli("preprocess", "a.jsonl", "--per", "sentence", "--format", "csv")
    table = csv.DictReader(done.stdout.splitlines())
    assert [(row["sentence"], row["tokens"]) for row in table] == [
        ("0", "air naik"),
        ("1", ""),
        ("2", "warga pergi"),
    ]
