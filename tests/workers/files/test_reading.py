"""All articles here are fiction."""

import gzip
import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ringkas.errors import InputError
from training.corpora import rows
from workers.files.headers import Schema
from workers.files.reading import read_corpus, read_records, read_rows
from workers.files.records import Record

STORY = "Warga Desa Sukamaju memanen kopi pada Senin pagi, dan hasilnya naik dibandingkan tahun lalu."


def test_a_folder_is_read_in_order_without_its_clutter(read, tmp_path):
    folder = tmp_path / "kliping"
    for name in ("b.txt", "a/z.TXT", "c.pdf", ".d.txt", "~$e.xlsx", "Thumbs.db", ".git/f.txt"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe.txt")
    records, [unknown, pipe] = read("kliping")
    assert [record.text for record in records] == ["a/z.TXT", "b.txt"]
    assert "not a kind of file" in unknown[1] and pipe == (None, "not a regular file")


def test_a_missing_file_or_encoding_is_refused_at_once(tmp_path):
    with pytest.raises(InputError, match="no file or folder"):
        read_records(tmp_path / "a.csv")
    with pytest.raises(InputError, match="no encoding 'ansi-ish'"):
        read_records(tmp_path, encoding="ansi-ish")


@pytest.mark.parametrize("kind", ["csv", "jsonl", "json"])
def test_a_cut_download_keeps_the_rows_before_the_cut(read, kind):
    texts = [f"Kalimat {number**9}." for number in range(900)]
    lines = ["isi", *texts] if kind == "csv" else [json.dumps({"isi": text}) for text in texts]
    records, bad = read(f"a.{kind}.gz", gzip.compress("\n".join(lines).encode())[:-300])
    assert len(records) > 700 and [record.text for record in records] == texts[: len(records)]
    assert [row for row, _ in bad] == [None]


@pytest.mark.parametrize("kind", ["csv", "jsonl", "json"])
def test_another_encoding_late_in_a_file_gives_one_message_and_no_misread_text(read, kind):
    texts = [*(f"Kalimat {number}." for number in range(9000)), "Kafé tutup."]
    lines = ["isi", *texts] if kind == "csv" else [f'{{"isi": "{text}"}}' for text in texts]
    records, [(row, cause)] = read(f"a.{kind}", "\n".join(lines).encode("cp1252"))
    assert row == len(lines) and "Kaf'; save the file as UTF-8" in cause
    assert [record.text for record in records] == texts[:-1]
    assert [record.text for record in read(f"a.{kind}", encoding="cp1252")[0]] == texts


def test_a_corpus_needs_no_readable_date_but_must_be_readable_to_its_end(tmp_path):
    file = tmp_path / "a.json"
    file.write_text('[{"isi": "Satu.", "tanggal": "12/25/2023"}, {"isi": "Dua.", "tanggal": "besok"}]')
    assert [record.text for record in read_corpus(file, {}, "utf-8")] == ["Satu.", "Dua."]
    file.write_text(file.read_text()[:-9])
    with pytest.raises(InputError, match="not valid JSON"):
        list(read_corpus(file, {}, "utf-8"))


@pytest.mark.parametrize(
    ("content", "title"),
    [
        (f"Panen Kopi Naik\n\n{STORY}", "Panen Kopi Naik"),
        (f"\ufeff\r\nPanen Kopi Naik \r\n{STORY}\r\n", "Panen Kopi Naik"),
        (f"Panen Kopi Naik?\n\n{STORY}", "Panen Kopi Naik?"),
        (f"# Panen\n{STORY}", "Panen"),
        (f"Judul: Panen\n{STORY}", "Panen"),
    ],
)
def test_a_text_may_start_with_its_headline(read, content, title):
    [record], _ = read("a.txt", content)
    assert (record.title, record.text) == (title, STORY)


@pytest.mark.parametrize(
    "content",
    [STORY, f"Hujan turun.\n\n{STORY}", "Warga desa memanen\nkopi.", "Warga desa memanen kopi pada\nSenin."],
)
def test_a_first_sentence_is_not_taken_for_a_headline(read, content):
    [record], _ = read("a.txt", content)
    assert (record.title, record.text) == (None, content)


def test_reads_a_saved_page_and_skips_its_pictures(read, tmp_path):
    (tmp_path / "web/a_files").mkdir(parents=True)
    (tmp_path / "web/a_files/logo.png").touch()
    paragraphs = "".join(f"<p>{STORY} Panen ke-{number} dijual ke kafé.</p>" for number in range(8))
    head = '<meta charset="windows-1252"><link rel="canonical" href="https://desa.example/panen-kopi-naik">'
    page = f"<html><head>{head}</head><body><article><h1>Panen Kopi Naik</h1>{paragraphs}</article></body>"
    (tmp_path / "web/a.html").write_bytes(page.encode("cp1252"))
    [record], bad = read("web")
    assert (record.title, record.url, bad) == ("Panen Kopi Naik", "https://desa.example/panen-kopi-naik", [])
    assert record.text.startswith(STORY) and record.text.endswith("kafé.")


@pytest.mark.parametrize(
    "content", ["Kata;Akar\nmemakan;makan\nkata;kata\n", "memakan\tmakan\t3\nkata\tkata\t1\n"]
)
def test_reads_other_tables_with_or_without_a_header(tmp_path, content):
    (tmp_path / "a.txt").write_text(content)
    schema = Schema({"word": ["kata"], "root": ["akar"]}, ["word"], headerless=["word", "root"])
    found = [row.fields for row in read_rows(tmp_path / "a.txt", schema)]
    assert found == [{"word": "memakan", "root": "makan"}, {"word": "kata", "root": "kata"}]


def test_one_saved_page_of_several_is_not_called_full(shared):
    [record] = read_records(shared / "captures/tribun/article_2020_multipage.html")
    assert record.content == "teaser"


PIECES = [
    *'",;\t\n\r{}[]:\0 a1',
    "isi",
    '"isi":',
    '"judul"',
    "tanggal",
    "null",
    "\\ud800",
    "sep=",
    "sentences",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=400)
@given(
    st.sampled_from(["csv", "tsv", "json", "jsonl", "txt", "csv.gz"]),
    st.sampled_from([b"", b"judul,isi\n", b"judul\tisi\n", b'{"isi":', b'[{"isi":"a"},']),
    st.lists(st.sampled_from([b"\xe9", *map(str.encode, PIECES)]), max_size=25).map(b"".join),
)
def test_any_bytes_give_storable_records_or_bad_rows(read, kind, start, rest):
    records, bad = read(f"a.{kind}", start + rest)
    assert all(record.text and b"\0" not in record.text.encode() for record in records)
    assert all(cause.encode() for _, cause in bad)


@pytest.mark.parametrize("name", ["summaries_test", "topics_test", "feed_items", "articles_unlabelled"])
@pytest.mark.slow
def test_reads_every_row_of_real_data(shared, name):
    found = list(read_records(shared / "data" / f"{name}.jsonl.gz"))
    assert all(isinstance(record, Record) for record in found)
    assert [(record.label, record.content, len(record.picks)) for record in found] == [
        (row.get("topic"), "teaser" if "teaser" in row else "full", len(row.get("extractive", ())))
        for row in rows(name)
    ]
