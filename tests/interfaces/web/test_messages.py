import pytest
from lxml import html
from sqlalchemy import text

from ringkas.messages import Message, counted
from storage.queue import runs

INDONESIAN = {"Accept-Language": "id", "Accept": "text/html"}


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/?since=besok", "'besok' bukan tanggal"),
        ("/?since=<b>{0}", "'<b>{0}' bukan tanggal"),
        ("/?since=2026-02-01&until=2026-01-01", "Awal periode (2026-02-01) jatuh sesudah akhirnya"),
        ("/?limit=0&fold=x", "Limit: paling sedikit 1Fold: harus true atau false"),
        ("/?limit=x", "Limit: harus berupa bilangan bulat"),
        ("/?min_confidence=80", "paling banyak 1"),
        ("/?min_confidence=0,8", "harus berupa angka"),
        ("/articles/999999", "Artikel 999999 tidak ada"),
        ("/evaluation/topics/articles", "wajib diisi"),
        ("/respond/1", "Tautan ini tidak berlaku"),
        ("/berita", "Tidak ada halaman di alamat ini"),
    ],
)
def test_an_error_page_is_in_the_visitors_language(site, path, cause):
    [alert] = html.fromstring(site.get(path, headers=INDONESIAN).text).xpath("//*[@role='alert']")
    assert cause in alert.text_content()
    assert set(alert.xpath(".//@lang")) == {"id"}


def test_so_are_refusals_and_pasted_texts_but_not_the_api(site):
    assert "situs lain ditolak" in site.get("/", headers=INDONESIAN | {"Sec-Fetch-Site": "cross-site"}).text
    assert "teksnya kosong" in site.post("/summarize", data={"text": " "}, headers=INDONESIAN).text
    assert "is not a date" in site.get("/api/articles?since=besok", headers=INDONESIAN).json()["detail"]


def test_the_digest_page_offers_its_downloads_in_its_language(site):
    page = html.fromstring(site.get("/digest", headers=INDONESIAN).text)
    downloads = [site.get(link).text for link in page.xpath("//a[@download]/@href")]
    assert len(downloads) == 3 and all("Berita utama" in one for one in downloads)
    assert site.get("/api/digest", headers=INDONESIAN).json()["title"] == "Top stories"


def test_stored_messages_are_translated_and_finished_english_still_shows(own_site):
    with own_site.context.database.write() as connection:
        new, old = (runs.start(connection, "batch", {}) for _ in range(2))
        runs.end(connection, new, "done", Message("{articles} analysed", articles=counted(1200)))
        connection.execute(
            text(f"UPDATE runs SET state = 'done', outcome = '7 {{old}} rows' WHERE id = {old}")
        )
        assert (
            connection.scalar(text(f"SELECT outcome FROM runs WHERE id = {new}")) == "1,200 articles analysed"
        )
    page = own_site.get("/status", headers=INDONESIAN).text
    assert "1.200 artikel dianalisis" in page and '<span lang="en">7 {old} rows</span>' in page
    outcomes = [run["outcome"] for run in own_site.get("/api/status").json()["runs"]]
    assert outcomes[:2] == ["7 {old} rows", "1,200 articles analysed"]
