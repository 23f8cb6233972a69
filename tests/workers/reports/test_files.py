from dataclasses import replace
from datetime import datetime
from io import BytesIO

import docx
import lxml.html
import openpyxl
import pypdf
import pytest
from PIL import Image

from ringkas.errors import InputError
from ringkas.messages.language import LANGUAGES
from tests.support.coverage import PERTAMINA, article
from tests.support.store import add_articles
from workers.actions.reports import make_report, report_file
from workers.reports.document import Column, Paragraph, ReportDocument, ReportSection, Table
from workers.reports.formats import ReportFormat
from workers.reports.logo import load_logo
from workers.reports.request import ReportRequest
from workers.reports.writers import pdf as pdf_writer

SECTIONS = [
    "Ringkasan Eksekutif", "Volume dan Sentimen", "Berita Negatif", "Isu Utama", "Perbandingan Pemberitaan",
    "Narasumber dan Pernyataan", "Sebaran Media", "Sebaran Provinsi", "Catatan Metode", "Daftar Kliping",
]  # fmt: skip


def opened(report, format):
    file = BytesIO(report_file(report, format).content)
    readers = {"pdf": pypdf.PdfReader, "docx": docx.Document, "xlsx": openpyxl.load_workbook}
    return readers.get(format, lambda file: lxml.html.parse(file).getroot())(file)


def text_in(report, format):
    file = opened(report, format)
    if format == "pdf":
        parts = [page.extract_text() for page in file.pages]
    elif format == "docx":
        parts = file.element.xpath("//w:t/text()")
    elif format == "xlsx":
        cells = [cell for sheet in file for row in sheet for cell in row]
        assert not any(cell.data_type == "f" for cell in cells)
        parts = [*file.sheetnames, *(str(cell.value) for cell in cells)]
    else:
        assert not file.xpath("//script | //b | //img")
        parts = file.body.itertext()
    return " ".join(" ".join(parts).split())


@pytest.fixture
def report(context, ids, tmp_path):
    Image.new("CMYK", (2000, 500), "orange").save(logo := tmp_path / "logo.jpg")
    request = ReportRequest(PERTAMINA, rivals=("PLN",), title="Laporan Mingguan", logo=logo, language="id")
    return make_report(context, request)


def test_every_format_has_the_same_sections_and_wording(report):
    for format in ReportFormat:
        text = text_in(replace(report, logo=None), format)
        for expected in (
            *SECTIONS,
            "Laporan Mingguan",
            "5 berita tentang Pertamina",
            "Ratna Wulandari",
            "Jawa Barat",
        ):
            assert expected in text, format
    assert report_file(report, ReportFormat.PDF).name == "laporan-mingguan_2025-06-09_2025-06-15.pdf"


def test_a_table_has_its_header_once_on_each_page_of_a_pdf():
    for count in range(21, 28):  # the last rows fall on either side of a page's end
        table = Table([Column("Judul", 1)], [["Berita rekaan yang panjang. " * 5]] * count)
        document = ReportDocument("Uji", "", "", None, LANGUAGES["id"], [ReportSection("Kliping", [table])])
        pages = pypdf.PdfReader(BytesIO(pdf_writer.write(document))).pages
        assert [page.extract_text().count("Judul") for page in pages] == [1] * len(pages)


def test_a_subheading_never_ends_a_page_of_a_pdf():
    def table(rows):
        return Table([Column("Judul", 1)], [["Berita rekaan"]] * rows)

    for count in range(32, 40):
        section = ReportSection("Kliping", [table(count), Paragraph("Sepintas", "subheading"), table(5)])
        document = ReportDocument("Uji", "", "", None, LANGUAGES["id"], [section])
        pages = pypdf.PdfReader(BytesIO(pdf_writer.write(document))).pages
        assert not any(page.extract_text().rstrip().endswith("Sepintas") for page in pages)


def test_word_has_real_styles_and_pdf_and_html_need_nothing_else(report):
    word = opened(report, "docx")
    assert [one.text for one in word.paragraphs if one.style.name == "Heading 1"] == SECTIONS
    assert not word.element.xpath("//w:r/w:rPr/*[not(self::w:rStyle)]")  # no direct formatting
    assert len(word.inline_shapes) == 4  # the logo and three charts
    assert word.tables[-1].cell(1, 3).paragraphs[0].hyperlinks[0].url.startswith("https://kabar.example/")

    pdf = opened(report, "pdf")
    assert len(pdf.pages[0].images) == 1
    fonts = pdf.pages[-1]["/Resources"]["/Font"].values()
    assert sum("/FontFile2" in font.get_object().get("/FontDescriptor", ()) for font in fonts) == 2

    html = opened(report, "html")
    assert len(html.xpath("//svg")) == 3 and all(src.startswith("data:") for src in html.xpath("//@src"))


def test_the_clipping_sheet_has_real_dates_and_links_with_negative_news_first(report):
    header, *rows = opened(report, "xlsx")["Daftar Kliping"]
    assert [cell.value for cell in header] == [
        "No.", "Tanggal", "Media", "Judul", "Sentimen", "Porsi", "Topik", "Ringkasan", "Tautan",
    ]  # fmt: skip
    assert rows[0][1].value == datetime.fromisoformat("2025-06-11T12:00")
    assert [row[4].value for row in rows[:5]] == ["Negatif"] * 2 + ["Positif"] * 3
    assert [row[5].value for row in rows] == ["Pokok bahasan"] * 5 + ["Sebutan sepintas"]
    assert all(row[8].hyperlink.target == row[8].value for row in rows)


def test_text_from_portals_and_users_stays_text(context):
    title = '=SUM(1) Pertamina <b>&amp;</b> <img src="x"> {{ 7 }}'
    add_articles(
        context,
        article(
            "bad",
            "Pertamina",
            10,
            title=f"{title}\x0b\uffff 🔥",
            source="<r><b>x</b></r>",
            url="javascript:go()",
        ),
        article(
            "good",
            "Pertamina",
            11,
            title="Pertamina " + "x" * 5000,
            url='https://kabar.example/"><b>' + "a" * 3000,
        ),
    )
    report = make_report(
        context, ReportRequest(PERTAMINA, rivals=("<b>PLN\x01",), title="<script>Juni</script>")
    )
    for format in ReportFormat:
        text = text_in(report, format)
        assert title in text and "<script>Juni</script>" in text and "javascript:" not in text, format
    assert [link[:21] for link in set(opened(report, "html").xpath("//@href"))] == ["https://kabar.example"]


def test_a_report_without_matches_says_so_in_every_format(context, ids):
    report = make_report(context, ReportRequest(replace(PERTAMINA, query="Garuda")))
    for format in ReportFormat:
        assert "no news about Garuda was found" in text_in(report, format)


def test_pages_say_when_they_list_only_some_clippings_and_the_sheet_has_them_all(report, monkeypatch):
    monkeypatch.setattr("workers.reports.listings._MOST_CLIPPINGS", 2)
    assert "Ditampilkan 2 dari 6." in text_in(report, "pdf")
    assert opened(report, "xlsx")["Daftar Kliping"].max_row == 7


def test_a_logo_that_is_no_image_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        load_logo(tmp_path / "missing.png")
    Image.effect_noise((99, 99), 50).save(logo := tmp_path / "logo.png")
    for content in b"<svg/>", logo.read_bytes()[:200]:
        logo.write_bytes(content)
        with pytest.raises(InputError, match="is not a PNG"):
            load_logo(logo)
