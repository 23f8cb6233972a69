"""Real saved pages and feeds."""

import csv

import pytest

from scraper.articles import extract_article
from scraper.extraction.page import parse_page
from scraper.listings.feeds import parse_listing
from scraper.listings.indexes import parse_index
from scraper.sources import Source
from tests.support.portal import cause_of

NEVER = (
    "ANTARA",
    "TRIBUNNEWS",
    "Editor:",
    "Pewarta",
    "Penulis:",
    "COPYRIGHT",
    "Baca:",
    "Baca juga",
    "Halaman selanjutnya",
    "<",
)

# The time, the author, the body's first words, words from its middle, and its last words.
PAGES = {
    "antara/page_old1.html": (
        "2015-11-05T14:56:43+07:00",
        "Nur Imansyah",
        "Sebanyak 29 penerbangan",
        "Eka Asmadi",
        'di BIL," katanya.',
    ),
    "antara/page_old2.html": (
        "2016-02-23T14:49:30+07:00",
        "Budisantoso Budiman dan Agus S",
        "Petugas Polda Lampung",
        "Ferdiyan Fahmi",
        'tinggi," kata dia.',
    ),
    "antara/page_old3.html": (
        "2016-02-23T14:39:42+07:00",
        "prwir",
        "Pemerintah kota Cekmekoy",
        "15.000 lira",
        "merhametveadalet.com",
    ),
    "antara/page_old4.html": (
        "2016-02-23T15:06:00+07:00",
        "Monalisa",
        "PT Astra Otoparts",
        "proses pengetesan",
        "jelas Alessandro.",
    ),
    "antara/page_old5.html": (
        "2017-05-15T18:43:56+07:00",
        "Desca Lidya Natalia",
        "Peribahasa garam",
        "hukuman maksimal",
        "kedua sejoli ini?",
    ),
    "tribun/article_2015.html": (
        "2015-06-19T12:58:00+07:00",
        "Glery Lazuardi",
        "Kepala Dinas Perhubungan",
        "Toyota Avanza",
        "pengembangan kasus ini.",
    ),
    "tribun/article_2020_multipage.html": (
        "2020-05-04T04:25:13+07:00",
        "Muhammad Renald Shiftanto",
        "Berikut ini jawaban",
        "deep work",
        "adalah depresi.",
    ),
}

# The body's first and last words.
OTHER_PAGES = {
    "detik_2023": ("Seorang wanita muda", "dengan dirinya."),
    "detik_old1": ("Galaxy S6 Edge, dengan", "Korea Selatan ini."),
    "kompas_2023": ("Menteri Perhubungan", "politik global."),
    "kompas_old1": ("Penyidik Polres", "Teuku Rahmatsyah."),
    "kompas_old2": ("Menteri Pendayagunaan", "1,7 pegawai."),
    "liputan6_old1": ("Indonesia memasuki", "dan Smartfren."),
    "mediaindonesia_article_2025-10-22": ("Komisi Pemberantasan Korupsi", "tetap berkelanjutan."),
    "mediaindonesia_article_2026-01-08": ("INDEKS Harga Saham", "eksternal tersebut."),
    "okezone_article_2020": ("Mau membangun usaha?", "dan lain-lain."),
    "republika_old1": ("Aktris dan sutradara", "Jawa Barat."),
    "republika_old3": ("Kepala Kantor", "Kota Banjarmasin."),
    "tempo_old1": ("Organisasi Kesehatan", "bisa dilakukan."),
}


@pytest.fixture(scope="module")
def captures(shared):
    """For each file, its kind, its bytes and its URL."""
    with (shared / "captures/index.tsv").open(encoding="utf-8") as index:
        return {
            row["file"]: (
                row["kind"],
                (shared / "captures" / row["file"]).read_bytes(),
                row["url"].split()[0],
            )
            for row in csv.DictReader(index, delimiter="\t")
        }


@pytest.mark.parametrize("with_url", [True, False])
@pytest.mark.parametrize("name", PAGES)
def test_a_publishers_page_gives_its_body_and_nothing_else(captures, name, with_url):
    _, html, url = captures[name]
    time, author, start, middle, end = PAGES[name]
    article = extract_article(html, url if with_url else None)
    assert (article.published_at.isoformat(), article.author, article.extractor) == (
        time,
        author,
        "publisher",
    )
    assert article.text.startswith(start) and middle in article.text and article.text.endswith(end)
    assert not [phrase for phrase in (*NEVER, article.title) if phrase in article.text]
    assert article.whole == ("multipage" not in name)


@pytest.mark.parametrize("name", OTHER_PAGES)
def test_another_portals_page_is_read_generically(captures, name):
    _, html, url = captures[f"other/{name}.html"]
    article = extract_article(html, f"https://kabar.example/{url.split('/', 3)[3]}")
    assert extract_article(html, url).text.startswith(article.text[:500])  # by its publisher's rules
    assert article.published_at
    start, end = OTHER_PAGES[name]
    assert article.text.startswith(start) and end in article.text[-40:]
    assert ".com" not in article.title and "|" not in article.title
    assert (article.extractor, article.media) == ("generic", False)
    assert extract_article(html, url).whole == (name != "kompas_2023")


@pytest.mark.parametrize(
    ("name", "author"),
    [
        ("detik_2023", "Vidya Pinandhita"),
        ("kompas_2023", "Isna Rifka Sri Rahayu"),
        ("mediaindonesia_article_2025-10-22", "Andhika"),
    ],
)
def test_a_recent_page_is_read_by_its_publishers_selectors(captures, name, author):
    article = extract_article(*captures[f"other/{name}.html"][1:])
    assert (article.extractor, article.author) == ("publisher", author)
    assert article.text.endswith(OTHER_PAGES[name][1]) and article.section


def test_detiks_index_gives_its_articles_without_the_videos(captures):
    _, html, url = captures["other/detik_index_2024.html"]
    items = parse_index(parse_page(html, url, Source("")), Source("")).items
    assert len(items) == 16
    assert all(item.title and str(item.day) == "2024-10-04" and item.published_at for item in items)


@pytest.mark.parametrize("name", ["detik_old2", "liputan6_old3"])
def test_a_gallery_is_media(captures, name):
    assert extract_article(*captures[f"other/{name}.html"][1:]).media


@pytest.mark.parametrize(
    "url", [None, "https://www.tribunnews.com/", "https://www.tribunnews.com/nasional/1/a"]
)
def test_the_front_page_is_not_an_article_at_any_url(captures, url):
    assert cause_of(extract_article, captures["tribun/home_2022.html"][1], url) == "not_an_article"


def test_every_feed_gives_all_its_items(captures):
    feeds = [(data, url) for kind, data, url in captures.values() if kind == "feed"]
    assert len(feeds) == 9
    for data, url in feeds:
        items = parse_listing(data, url, Source("")).items
        assert len(items) == data.count(b"<item>")
        assert all(item.title and item.published_at for item in items)
        assert not [
            mark
            for item in items
            for mark in ("<img", "&nbsp;", "â€", "\ufffd")
            if mark in item.title + item.teaser
        ]
