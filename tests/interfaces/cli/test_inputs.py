"""All articles here are fiction."""

import io

import pytest

from interfaces.cli.inputs import parse_mapping, read_input
from ringkas.errors import InputError


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Panen\n\nKopi naik."),
        ("berita", "Panen\n\nKopi naik."),
        ("a.csv", "judul;isi;tanggal\nPanen;Kopi naik.;besok"),
    ],
)
def test_reads_a_file_of_one_article(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert read_input(str(tmp_path / name), None) == ("Kopi naik.", "Panen")


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        (None, ("Kafé buka.", "Kopi")),
        ("Kopi", ("Kafé buka.", "Kopi")),
        ("Teh", ("Kopi\n\nKafé buka.", "Teh")),
    ],
)
def test_reads_standard_input_and_drops_no_line_for_a_given_title(monkeypatch, title, expected):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\ufeffKopi\r\n\r\nKafé buka.".encode())))
    assert read_input("-", title) == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", None, "no such file"),
        ("kata " * 100, None, "no such file"),
        ("", None, "it is a folder"),
        ("a.csv", b"isi\nSatu.\nDua.\n", "ringkas import"),
        ("a.csv", b"isi\n", "no article"),
        ("a.pdf", b"%PDF-1.7\n", "not a kind of file"),
        ("a.rtf", b"{\\rtf1 Satu.}", "not a kind of file"),
        ("a.png", b"\x89PNG\r\n", "not UTF-8 text"),
        ("a.bin", b"\1\0\0\0", "no text"),
        ("a.txt", b"Satu.\nKaf\xe9.", "not UTF-8 text after 'Satu.*Kaf'"),
        ("a.txt", b" \n", "no text"),
    ],
)
def test_unusable_input_is_named_with_its_cause(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_input(str(tmp_path / name), None)


def test_map_options_become_a_mapping():
    assert parse_mapping(["text=Isi = Narasi", " date ="]) == {"text": "Isi = Narasi", "date": ""}
    for pairs in (["text"], ["=Isi"], ["text=A", "text=B"]):
        with pytest.raises(InputError, match="--map"):
            parse_mapping(pairs)
