import pytest
from hypothesis import given
from hypothesis import strategies as st

from scraper.identity import MAX_KEY_LENGTH, article_key, region_of, site_of
from scraper.sources import build_source
from scraper.urls import web_url
from training.corpora import rows

# Each list spells one article, and no two lists the same one.
ARTICLES = [
    [
        "https://www.antaranews.com/berita/123/judul-lama",
        "http://antaranews.com/berita/123/judul-baru/?utm_source=x#atas",
        "https://m.antaranews.com/amp/berita/123/judul?page=all",
        "https://otomotif.antaranews.com/berita/123/judul",
        "HTTPS://WWW.ANTARANEWS.COM.:443/berita/123",
        " www.antaranews.com/berita/123/judul ",
    ],
    ["https://www.antaranews.com/berita/1234/judul-lama"],
    ["https://www.antaranews.com/video/123/judul-lama"],
    ["https://jatim.antaranews.com/berita/123/judul-lama", "https://jatim.antaranews.com/amp/berita/123/x"],
    ["https://bali.antaranews.com/berita/123/judul-lama"],
    ["https://bukanantaranews.com/berita/123/judul-lama"],
    ["https://bukanantaranews.com/berita/123/judul-baru"],
    ["https://www.tribunnews.com/nasional/123/a", "https://m.tribunnews.com/regional/123/b?page=2"],
    ["https://www.tribunnews.com/images/regional/123/a"],
    ["https://www.tribunnews.com/bisnis/2020/05/04/a", "https://m.tribunnews.com/amp/bisnis/2020/05/04/a"],
    ["https://www.tribunnews.com/bisnis/2020/05/04/b"],
    [
        "https://jatim.tribunnews.com/2020/05/04/a",
        "https://jatim.tribunnews.com/2020/05/04/a?page=all&s=paging_new",
    ],
    ["https://jatim.tribunnews.com/2020/05/04/b"],
    [
        "https://a.example/caf%c3%a9-%61",
        "https://amp.a.example//café-a/amp/?fbclid=1",
        "http://a.example:80/caf%C3%A9-a",
    ],
    ["https://a.example/baca.php?id=1&k=2", "https://a.example/baca.php?k=2&page=3&id=%31"],
    ["https://a.example/baca.php?id=2&k=2"],
    ["https://a.example/index.php?page=1"],
    ["https://a.example/index.php?page=2"],
    ["https://a.example/baca?page=1001"],
    ["https://a.example/baca?page=1002"],
    ["https://a.example/baca?ref=1001"],
    ["https://a.example/baca?ref=1002"],
    ["https://a.example/baca", "https://a.example/baca?ref=beranda"],
    ["https://a.example/?p=1"],
    ["https://a.example/?p=2"],
    ["https://a.example/?q=%E9"],
    ["https://a.example/?q=%E8"],
    ["https://a.example/a/b"],
    ["https://a.example/a%2Fb"],
    ["https://a.example/A/b"],
    ["https://a.example:8001/a/b"],
    ["https://a.example:8002/a/b"],
    [f"https://a.example/{'a' * 600}1"],
    [f"https://a.example/{'a' * 600}2"],
]


@pytest.mark.parametrize("spellings", ARTICLES)
def test_every_spelling_has_one_key(spellings):
    assert len({article_key(url) for url in spellings}) == 1


def test_distinct_articles_have_distinct_keys():
    assert len({article_key(spellings[0]) for spellings in ARTICLES}) == len(ARTICLES)


def test_a_built_in_name_brings_its_rules_to_any_host():
    old, new = "http://127.0.0.1:8001/berita/5/lama", "http://127.0.0.1:8001/berita/5/baru"
    assert article_key(old, "antara") == article_key(new, "antara")
    assert article_key(old, "antara") != article_key(old.replace("8001", "8002"), "antara")
    assert article_key(old, "lain") != article_key(new, "lain")


@given(
    st.sampled_from(["", "http://", "https://a.example/", "http://["]),
    st.text() | st.text("a/%2?&=#:@[]. \\"),
)
def test_any_text_has_a_storable_key_and_a_usable_link_is_stable(start, rest):
    key = article_key(start + rest)
    assert len(key) <= MAX_KEY_LENGTH
    assert key.isascii() and "\0" not in key
    if url := web_url(start + rest):
        assert url.startswith(("http://", "https://")) and url.isascii()
        assert web_url(url) == url


def test_real_links_that_share_a_key_share_their_id(shared):
    folders = {}
    for row in rows("feed_items"):
        folders.setdefault(article_key(row["link"]), set()).add(row["link"].rpartition("/")[0].split("/")[-1])
    assert len(folders) > 5900
    assert all(len(ids) == 1 for ids in folders.values())


def test_all_hosts_of_a_publisher_are_one_site():
    other = build_source("lain", feeds=["http://127.0.0.1:8001/rss"])
    local = build_source("antara", feeds=["http://127.0.0.1:8001/rss", "http://127.0.0.1:8002/rss"])
    assert site_of("https://jatim.antaranews.com/a", other) == site_of("http://www.antaranews.com/b", local)
    assert site_of("http://127.0.0.1:8001/a", local) == site_of("http://127.0.0.1:8002/a", local)
    assert site_of("http://127.0.0.1:8001/a", other) != site_of("http://127.0.0.1:8002/a", other)


@pytest.mark.parametrize(
    ("host", "region"),
    [
        ("jatim.antaranews.com", "jatim"),
        ("wartakota.tribunnews.com", "wartakota"),
        ("www.antaranews.com", None),
        ("m.tribunnews.com", None),
        ("otomotif.antaranews.com", None),
        ("news.detik.com", None),
    ],
)
def test_the_region_comes_from_the_host(host, region):
    assert region_of(f"https://{host}/berita/1/a") == region
