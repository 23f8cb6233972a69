"""All articles here are fiction."""

import gzip
import io
import zipfile
from datetime import date, datetime, time

import pytest
import xlsxwriter


def workbook(**sheets):
    """With shared strings and real date cells, as Excel saves it."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        formats = {
            kind: book.add_format({"num_format": n}) for kind, n in ((date, 14), (datetime, 22), (time, 20))
        }
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    sheet.write(number, column, cell, formats.get(type(cell)))
    return stream.getvalue()


def altered(content, change):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return stream.getvalue()


SIMPLE = workbook(Data=[["judul", "isi"], ["A", "Satu."], ["B", "Dua."]])


def test_reads_every_sheet_that_holds_articles(read):
    content = workbook(
        Catatan=[["Dibuat oleh tim kliping"]],
        Mei=[
            ["Kliping"],
            [],
            [None, "Judul", "Isi", "Tanggal"],
            [None, 2024, "Satu.\r\nDua.", date(2023, 5, 4)],
        ],
        Kosong=[],
        Juni=[["text", "date"], ["Tiga.", datetime(2023, 6, 4, 20, 1)], ["Empat.", "besok"]],  # noqa: DTZ001
        Juli=[["isi", "tanggal", "jam"], ["Lima.", date(2023, 7, 4), time(8, 30)]],
    )
    records, [(row, cause)] = read("a.xlsx", content)
    assert [(r.file.split()[-1], r.row, r.title, r.text, r.published_at.isoformat()) for r in records] == [
        ("[Mei]", 4, "2024", "Satu.\nDua.", "2023-05-04T00:00:00+07:00"),
        ("[Juni]", 2, None, "Tiga.", "2023-06-04T20:01:00+07:00"),
        ("[Juli]", 2, None, "Lima.", "2023-07-04T08:30:00+07:00"),
    ]
    assert row == 3 and "'besok' is not a date" in cause


@pytest.mark.parametrize("header", [["No", "Narasi"], ["Judul"]])
def test_long_texts_under_no_known_header_are_reported(read, header):
    records, [(_, cause)] = read("a.xlsx", workbook(A=[["isi"], ["Satu."]], B=[header, ["B", "kata " * 50]]))
    assert len(records) == 1 and "--map text=" in cause


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("packed.xlsx.gz", gzip.compress(SIMPLE)),
        ("wrong-size.xlsx", altered(SIMPLE, lambda xml: xml.replace(b'ref="A1:B3"', b'ref="A1"'))),
        (
            "runs.xlsx",
            altered(SIMPLE, lambda xml: xml.replace(b"<t>Dua.</t>", b"<r><t>Du</t></r><r><t>a.</t></r>")),
        ),
    ],
    ids=["packed", "wrong size", "formatted runs"],
)
def test_reads_workbooks_as_other_programs_write_them(read, name, content):
    records, bad = read(name, content)
    assert ([record.text for record in records], bad) == (["Satu.", "Dua."], [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"judul,isi", "is not xlsx"),
        (SIMPLE[:-200], "damaged"),
        (altered(SIMPLE, lambda xml: xml.replace(b"</sst>", b"")), "damaged"),
        (
            altered(SIMPLE, lambda xml: xml.replace(b"Dua.", b"a" * 21_000_000)),
            "more than 200 times its size",
        ),
        (workbook(Data=[]), "empty"),
    ],
    ids=["text", "cut", "broken part", "bomb", "empty"],
)
def test_an_unusable_workbook_gives_one_message(read, content, cause):
    records, [(_, message)] = read("a.xlsx", content)
    assert not records and cause in message
