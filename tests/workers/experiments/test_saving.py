import csv
import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from openpyxl import load_workbook

from ringkas.evaluation.intervals import Estimate
from workers.experiments.markup import to_latex, to_markdown
from workers.experiments.saving import save_tables
from workers.experiments.tables import PValue, ResultTable

TABLES = [
    ResultTable(
        "scores", "Scores", ["method", "F", "p"], [["=1+1", Estimate(0.5951, 0.02, 30), PValue(1e-5)]]
    ),
    ResultTable("versions", "Versions", ["item"], [["ringkas"]]),
]


def test_a_workbook_has_a_sheet_for_each_table_with_numbers_as_numbers(tmp_path):
    save_tables(TABLES, "xlsx", tmp_path / "a.xlsx")
    book = load_workbook(tmp_path / "a.xlsx")
    assert book.sheetnames == ["scores", "versions"]
    assert list(book["scores"].values) == [("method", "F", "F margin", "p"), ("=1+1", 0.5951, 0.02, 1e-5)]
    assert book["scores"]["A2"].data_type == "s"


def test_csv_has_a_file_for_each_table_and_no_formula(tmp_path):
    first, second = save_tables(TABLES, "csv", tmp_path / "a.csv")
    assert second.name == "a.versions.csv"
    assert list(csv.reader(first.read_text().splitlines()))[1] == ["'=1+1", "0.5951", "0.02", "1e-05"]


def test_figures_are_rounded_for_reading():
    assert r"=1+1 & 59.5 $\pm$2.0 & \textless{}0.001 \\" in to_latex(TABLES[0])


@given(st.text("ab \n\\`*_[]()<>|&~$#!:/;-", min_size=1, max_size=20))
def test_any_text_stays_text_in_markdown(text):
    page = MarkdownIt("gfm-like", {"linkify": False}).render(
        to_markdown(ResultTable("t", "T", ["a"], [[text]]))
    )
    (cell,) = re.findall("<td>(.*)</td>", page)
    assert "<" not in cell and html.unescape(cell) == " ".join(text.split())


@pytest.mark.parametrize("rows", [1, 100])
def test_text_stays_text_in_latex(rows):
    hostile = "[a] \\input{x} 5% & $_#\n\n--"
    source = to_latex(ResultTable("t", hostile, [hostile], [[hostile]] * rows))
    assert source.count(r"{[}a] \textbackslash{}input\{x\} 5\% \& \$\_\# -{}-") == rows + (
        2 if rows == 1 else 3
    )
    assert ("begin{longtable}" in source) == (rows == 100)
