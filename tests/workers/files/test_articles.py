"""All articles here are fiction."""

import json
from datetime import UTC

import pytest

from ringkas.errors import InputError


@pytest.fixture
def one(read):
    """The record that a row gives, or the cause for which it is refused."""

    def one(row, **options):
        records, bad = read("a.jsonl", json.dumps(row), **options)
        return bad[0][1] if bad else records[0]

    return one


def test_knows_indonesian_headers(one):
    row = {
        "Judul Berita": "Panen\nKopi",
        "ISI": " Satu. ",
        "Sumber": "Kabar Desa",
        "Penulis": "Sari",
        "No": 7,
    }
    row |= {"Kategori": "Daerah", "Topik": "ekonomi", "Ringkasan": "Singkat.", "Kata Kunci": "kopi; panen"}
    record = one(row | {"Tautan": "https://desa.example/1"})
    assert (record.title, record.text, record.content, record.author) == (
        "Panen Kopi",
        "Satu.",
        "full",
        "Sari",
    )
    assert (record.source, record.url, record.extra) == ("Kabar Desa", "https://desa.example/1", {"No": 7})
    assert (record.section, record.label, record.references) == ("Daerah", "ekonomi", ("Singkat.",))
    assert record.tags == ("kopi", "panen")


def test_the_section_stands_in_for_a_missing_label(one):
    record = one({"isi": "Satu.", "kategori": "ekonomi"})
    assert (record.label, record.section) == (None, "ekonomi")


@pytest.mark.parametrize(
    ("row", "text", "content"),
    [
        ({"content": "Satu."}, "Satu.", "full"),
        ({"text": "Satu.\n\nDua.", "sentences": ["Satu.", "Dua."], "confidence": 1}, "Satu.\n\nDua.", "full"),
        ({"text": "Satu.", "content": "teaser"}, "Satu.", "teaser"),
        ({"berita": "nasional", "isi": "Satu."}, "Satu.", "full"),
        ({"paragraphs": ["Satu.", "Dua."]}, "Satu.\n\nDua.", "full"),
        ({"content": {"rendered": "<p>A &amp; B.</p><p>Dua.</p>"}}, "A & B.\n\nDua.", "full"),
        ({"title": "Panen", "teaser": "Satu...", "text": None}, "Satu...", "teaser"),
        ({"title": "Total 5 Desa Panen", "text": "N/A"}, "Total 5 Desa Panen", "teaser"),
    ],
)
def test_the_text_is_the_best_that_the_row_has(one, row, text, content):
    assert (one(row).text, one(row).content) == (text, content)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"text": "Satu.", "content": "Dua."}, "could each be the text"),
        ({"judul": "Panen", "narasi": "kata " * 50}, "--map text='narasi'"),
        ({"judul": "Panen", "narasi": "Kopi naik."}, "--map text='narasi'"),
        ({"judul": "Total", "isi": 12}, "a total or a note"),
        ({"judul": "Panen", "isi": "#NAME?"}, "spreadsheet error"),
        ({"judul": "Panen", "isi": {"0": "Satu."}}, "neither a string"),
        ({"isi": "Satu.", "tanggal": "31/02/2023"}, "'31/02/2023' is not a date"),
        ({"isi": "Satu.", "tanggal": "13/25/2023"}, "is not a date"),
        ({"isi": "Satu.", "tanggal": 2023}, "not a date"),
        *(({"sentences": ["Satu."], "extractive": [[n]]}, "from 0") for n in (1, -1, 0.5, True)),
    ],
)
def test_a_doubtful_row_is_refused_with_its_cause(one, row, cause):
    assert cause in one(row)


@pytest.mark.parametrize(
    "cells",
    [
        {"tanggal": "Senin, 4 Desember 2023 18:00 WIB"},
        {"tanggal": "04/12/2023", "jam": "18.00 WIB"},
        {"waktu": "4.12.2023 18.00"},
        {"waktu": "04.12.2023 18.00"},
        {"date": "45264,75"},
        {"timestamp": 1701687600},
        {"timestamp": 1701687600000},
    ],
)
def test_reads_the_time_of_publication(one, cells):
    assert one({"isi": "Satu.", **cells}).published_at.isoformat() == "2023-12-04T18:00:00+07:00"


@pytest.mark.parametrize("cell", ["", "-", "NaT", "8 jam yang lalu", "11:49 WIB"])
def test_a_cell_that_names_no_day_leaves_the_article_undated(one, cell):
    assert one({"isi": "Satu.", "tanggal": cell}).published_at is None


def test_times_without_a_zone_are_in_the_given_one(one):
    assert one({"isi": "Satu.", "date": "4 Des 2023"}, zone=UTC).published_at.tzinfo is UTC


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", "file:///a", "http://", "http://[", "http://a\nb", "lihat"]
)
def test_only_web_links_are_passed_on(one, link):
    assert one({"isi": "Satu.", "link": link}).url is None


@pytest.mark.parametrize("written", [lambda value: value, json.dumps, repr])
def test_split_sentences_keep_their_positions(one, written):
    record = one({"sentences": written(["Satu.", "", "Tiga."]), "extractive": written([[0, 2], [2]])})
    assert (record.sentences, record.picks) == (("Satu.", "", "Tiga."), ((0, 2), (2,)))


@pytest.mark.parametrize("written", [[0.0, 2.0], ["0", "2"]])
def test_positions_may_be_written_as_data_frames_write_them(one, written):
    assert one({"sentences": ["Satu.", "Dua.", "Tiga."], "extractive": [written]}).picks == ((0, 2),)


def test_a_mapping_names_other_headers_and_settles_ambiguity(read):
    content = "Kepala,isi,konten,tanggal\nA,Satu.,Dua.,besok\n"
    [record], _ = read("a.csv", content, mapping={"judul": "kepala", "text": "konten", "date": ""})
    assert (record.title, record.text, record.extra) == ("A", "Dua.", {"isi": "Satu.", "tanggal": "besok"})


def test_a_mistyped_mapping_is_named(read, one):
    assert (
        "there is no column 'Kepal'"
        in read("a.csv", "Kepala,isi\nA,B\n", mapping={"title": "Kepal"})[1][0][1]
    )
    assert "no row has 'Kepal'" in one({"Kepala": "A", "isi": "Satu."}, mapping={"title": "Kepal"})
    with pytest.raises(InputError, match="no field 'titel'"):
        read("a.csv", mapping={"titel": "Kepala"})
