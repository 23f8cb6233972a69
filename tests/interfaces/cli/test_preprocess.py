"""All sample text here is fiction."""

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
