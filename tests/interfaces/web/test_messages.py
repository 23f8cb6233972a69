import ast
import tomllib
from pathlib import Path

import pytest
from lxml import html

from interfaces.web.language import LANGUAGES

ROOT = Path(__file__).parents[3]
CATALOGUE = tomllib.loads((ROOT / "interfaces/web/labels/messages.toml").read_text("utf-8"))
WRITTEN = {english.replace("{#}", "{}") for english in CATALOGUE["written"]}
BEHIND_THE_PAGE = "storage/filters.py storage/search storage/evaluation storage/studies interfaces/web/pages"
INDONESIAN = {"Accept-Language": "id", "Accept": "text/html"}


def nodes_in(places):
    paths = (ROOT / place for place in places.split())
    files = (file for path in paths for file in ([path] if path.is_file() else path.rglob("*.py")))
    return [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]


def pattern(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def test_no_translation_has_outlived_its_message():
    assert WRITTEN - set(map(pattern, nodes_in("ringkas storage workers interfaces/web"))) == set()
    for english, indonesian in (CATALOGUE["assembled"] | CATALOGUE["written"]).items():
        assert english.count("{") == indonesian.count("{}"), english


def test_every_error_behind_the_page_and_every_problem_has_its_indonesian():
    raised = [node.exc for node in nodes_in(BEHIND_THE_PAGE) if isinstance(node, ast.Raise)]
    errors = {pattern(error.args[0]) for error in raised if getattr(error, "args", None)}
    nodes = nodes_in("workers/health/problems.py")
    inner = {node.value for node in nodes if isinstance(node, ast.Expr)}  # docstrings
    inner |= {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    problems = {text for node in nodes if node not in inner and len((text := pattern(node)).split()) > 3}

    assert len(errors) > 30 < len(problems)
    assert (errors | problems) - WRITTEN == set()


@pytest.mark.parametrize(
    ("english", "indonesian"),
    [
        (
            "antara: its feeds have shown nothing new for 1,200 days.",
            "antara: umpannya tidak memuat berita baru selama 1.200 hari.",
        ),
        (
            "tribun: blocked: 6 of its last 10 pages were refused by its robots.txt, so only their teasers "
            "are kept.",
            "tribun: diblokir: 6 dari 10 halaman terakhirnya ditolak oleh robots.txt-nya, jadi hanya "
            "cuplikannya yang disimpan.",
        ),
        (
            "antara: stale feed, whose newest item is 9 days old: http://kabar.example/rss.",
            "antara: umpan usang, yang butir terbarunya berumur 9 hari: http://kabar.example/rss.",
        ),
        ("a portal's own words {0}", "a portal's own words {0}"),
        ("a: " * 999, "a: " * 999),
    ],
)
def test_a_message_is_translated_with_its_parts(english, indonesian):
    assert LANGUAGES["id"].messages.translate(english) == indonesian
    assert LANGUAGES["en"].messages.translate(english) == english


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
