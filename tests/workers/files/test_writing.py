"""All articles here are fiction."""

import csv
import io
from datetime import UTC, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workers.files import workbook_writing
from workers.files.cells import guard, unguard
from workers.files.formats import FORMATS
from workers.files.writing import write_rows

ARTICLE = {
    "id": 1,
    "url": "https://desa.example/1",
    "source": "desa",
    "region": None,
    "title": "=Panen  Kopi ",
    "published_at": datetime(2023, 12, 4, 13, 1, 2, 345, UTC),
    "author": "-",
    "tags": ["kopi, teh", "null"],
    "content": "teaser",
    "text": "Satu.",
    "summary": "Hasil mesin.",
    "topic": "ekonomi",
    "confidence": 0.5,
    "label": None,
    "references": ["Acuan satu.", " Acuan\r\ndua."],
}
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1", " =1", "{=1}", "a;=1+1", "a\n=1+1", "a;@SUM(1)"]
AWKWARD = [
    *FORMULAS,
    *(
        "'=1",
        "'kata",
        ' "Ya,"\xa0katanya.\r\n\n- butir ',
        "a\u2028b\x85\x1b",
        "_x000D_",
        "N/A",
        "007",
        "#NAME?",
    ),
    *("<r>a</r>", "<r></is><f>1</f></r>", "kata " * 30_000, "😀" * 40_000),
]


class Pipe(io.RawIOBase):
    """Like standard output, it cannot seek."""

    data = b""

    def write(self, data):
        self.data += bytes(data)
        return len(data)


def written(rows, format):
    pipe = Pipe()
    assert write_rows(iter(rows), list(ARTICLE), format, pipe) == len(rows)
    return pipe.data


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_reads_back_as_the_same_articles(read, format):
    records, bad = read(f"a.{format}", written([ARTICLE | {"text": text} for text in AWKWARD], format))
    assert ([record.text for record in records], bad) == (AWKWARD, [])
    for name in ("url", "source", "region", "title", "published_at", "author", "content", "label"):
        assert getattr(records[0], name) == ARTICLE[name]
    assert (list(records[0].tags), list(records[0].references)) == (ARTICLE["tags"], ARTICLE["references"])
    assert records[0].exported


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_may_be_empty(read, format):
    assert read(f"a.{format}", written([], format))[0] == []


@pytest.mark.parametrize("delimiter", ",;")
def test_no_csv_cell_runs_whichever_delimiter_excel_expects(delimiter):
    data = written([ARTICLE | {"text": text} for text in FORMULAS], "csv")
    assert data.startswith(b"\xef\xbb\xbf") and b"2023-12-04T13:01:02.000345+00:00" in data
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter)
    assert [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))] == []


def test_workbook_cells_are_plain_values_that_fit():
    book = openpyxl.load_workbook(io.BytesIO(written([ARTICLE | {"text": text} for text in AWKWARD], "xlsx")))
    cells = [cell for row in book.active for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert max(len(str(cell.value).encode("utf-16-le")) // 2 for cell in cells) == 32_767


def test_rows_past_a_full_sheet_go_on_the_next(read, monkeypatch):
    monkeypatch.setattr(workbook_writing, "SHEET_ROWS", 3)
    records, _ = read("a.xlsx", written([ARTICLE | {"text": text} for text in "abcde"], "xlsx"))
    assert [(record.text, record.row) for record in records] == [
        ("a", 2),
        ("b", 3),
        ("c", 2),
        ("d", 3),
        ("e", 2),
    ]


@given(st.text("'\"=+-@;\t\r\n a(", max_size=12))
def test_the_formula_guard_is_reversible(text):
    assert unguard(guard(text)) == text
