import pytest
from lxml import html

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
        ("/studies/1/next", "wajib diisi"),
        ("/studies/1/next?respondent=.", "Nama responden harus"),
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
