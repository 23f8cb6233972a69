"""Files as people really have them. All fiction."""

import json
from datetime import date

import pytest

from workers.files.formats import DateOrder

TEXT = "Warga desa memperbaiki jembatan gantung yang rusak akibat banjir pada awal pekan ini."


def days(records):
    return [record.published_at and record.published_at.date() for record in records]


def dated(*dates):
    return "isi,tanggal\n" + "".join(f"{TEXT},{one}\n" for one in dates)


@pytest.mark.parametrize(
    ("dates", "order", "expected"),
    [
        (["04/12/2023"], None, [date(2023, 12, 4)]),
        (["04/12/2023"], DateOrder.MONTH_FIRST, [date(2023, 4, 12)]),
        (["04/12/2023", "12/25/2023 8:00 PM"], None, [date(2023, 4, 12), date(2023, 12, 25)]),
        (["04-12-23", "25/12/2023"], None, [date(2023, 12, 4), date(2023, 12, 25)]),
        (["9 Ag. 2020", "2024-03-12WIB08:15:30+07:00"], None, [date(2020, 8, 9), date(2024, 3, 12)]),
        (["4 bulan yang lalu", "2 tahun lalu", "seminggu yg lalu", "3 days ago"], None, [None] * 4),
    ],
)
def test_dates_are_read_in_the_order_that_the_file_or_the_user_gives(read, dates, order, expected):
    records, bad = read("a.csv", dated(*dates), date_order=order)

    assert (days(records), bad) == (expected, [])


def test_an_ambiguous_date_is_refused_where_the_file_has_both_orders(read):
    records, [(row, cause)] = read("a.csv", dated("04/12/2023", "25/12/2023", "12/26/2023"))

    assert days(records) == [date(2023, 12, 25), date(2023, 12, 26)]
    assert row == 2 and "row 3 is day-first and row 4 is month-first" in cause


def test_a_date_against_the_stated_order_is_refused(read):
    records, [(_, cause)] = read("a.csv", dated("25/12/2023"), date_order=DateOrder.MONTH_FIRST)

    assert not records and "not a month-first date" in cause


def test_each_row_takes_the_date_column_that_it_fills(read):
    records, _ = read(
        "a.csv", f"published_date,isi,tanggal\n2025-07-02,{TEXT},1/1/2020\n,{TEXT},19/01/2022\n"
    )

    assert days(records) == [date(2025, 7, 2), date(2022, 1, 19)]


def test_a_list_of_paragraphs_under_an_unknown_header_is_not_lost(read):
    records, [(_, cause)] = read("a.json", json.dumps([{"title": "Jembatan", "alinea": [TEXT] * 3}]))

    assert not records and "--map text='alinea'" in cause


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_table_saved_as_text_is_a_table(read, encoding):
    content = f"Judul\tIsi\r\nSatu\t{TEXT}\r\nDua\t{TEXT}\r\n".encode(encoding)

    assert [record.title for record in read("a.txt", content, encoding=encoding)[0]] == ["Satu", "Dua"]


def test_a_table_saved_as_text_with_unknown_headers_is_not_one_article(read):
    records, [(_, cause)] = read("a.txt", "No\tKepala\tNarasi\n" + f"1\tSatu\t{TEXT}\n" * 3)

    assert not records and "--map text=HEADER" in cause


@pytest.mark.parametrize("kind", ["csv", "jsonl", "json"])
def test_a_bad_byte_costs_one_row(read, kind):
    texts = [f"Berita nomor {n}." for n in range(1000)]
    objects = [json.dumps({"text": text}) for text in texts]
    content = {
        "csv": "\n".join(["isi", *texts]),
        "jsonl": "\n".join(objects),
        "json": f"[{','.join(objects)}]",
    }

    records, [(row, cause)] = read(f"a.{kind}", content[kind].encode().replace(b" 300.", b" \xe9."))

    assert (len(records), row) == (999, 302 if kind == "csv" else 301)
    assert "Berita nomor " in cause and "--encoding" in cause


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"text": "Ya itu. " * 50_001}, "the limit is 50,000"),
        ({"text": TEXT, "source": "x" * 4200}, "the source has 4,200 characters"),
        ({"text": TEXT, "label": "x" * 4200}, "the label has 4,200 characters"),
        ({"text": "<div>" * 150_000 + "a</div>"}, "HTML tags"),
        ({"text": f"{TEXT} {TEXT}", "extractive": [[0, 2]]}, "has 2, and the text 2 sentences"),
    ],
    ids=["long text", "long source", "long label", "deep markup", "pick past the end"],
)
def test_what_could_not_be_analysed_or_stored_is_refused_when_read(read, row, cause):
    records, [(_, found)] = read("a.jsonl", json.dumps(row))

    assert not records and cause in found
