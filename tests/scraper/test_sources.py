from urllib.parse import urlsplit

import pytest

from ringkas.errors import InputError
from scraper.articles import extract_article
from scraper.identity import key_of
from scraper.sources import build_source


def test_regions_add_to_the_built_in_lists_and_feeds_replace_them():
    tribun = build_source("tribun", regions=["Jatim"])
    assert tribun.feeds == ("https://www.tribunnews.com/rss", "https://jatim.tribunnews.com/rss")
    assert tribun.sitemaps[1] == "https://jatim.tribunnews.com/sitemap.xml"
    own = build_source("tribun", feeds=["http://127.0.0.1:8001/rss"])
    assert (own.feeds, own.sitemaps, own.publisher) == (("http://127.0.0.1:8001/rss",), (), tribun.publisher)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"feeds": []}, "give it feeds"),
        ({"feeds": ["a.example/rss"]}, "not an http"),
        ({"feeds": ["https://saya:rahasia@a.example/rss"]}, "Authorization"),
        ({"regions": ["jawa timur"]}, "such as 'jatim'"),
        ({"publisher": "kabar"}, "Unknown publisher"),
        ({"publisher": "missing.toml"}, "missing.toml"),
        ({"selectors": {"isi": "div"}}, "unknown selector 'isi'"),
        ({"selectors": {"body": "div["}}, "not valid CSS"),
        ({"selectors": {"body": ""}}, "not valid CSS"),
        ({"selectors": {"body": 3}}, "not valid CSS"),
        ({"headers": {"X-Key": "rahasia\r\nHost: b"}}, "one line"),
        ({"delay_seconds": -1}, "zero or more"),
        ({"zone": "Asia/Nowhere"}, "unknown time zone"),
    ],
)
def test_a_mistake_is_refused_by_name_without_showing_secrets(options, words):
    with pytest.raises(InputError, match=words) as caught:
        build_source("antara", **options)
    assert "rahasia" not in str(caught.value)


@pytest.mark.parametrize(
    ("url", "sent"),
    [
        ("https://www.antaranews.com/a", True),
        ("https://jatim.antaranews.com/a", True),
        ("http://www.antaranews.com/a", False),
        ("https://antaranews.com.example/a", False),
        ("https://www.tribunnews.com/a", False),
    ],
)
def test_headers_go_to_the_publishers_hosts_and_never_in_the_clear(url, sent):
    source = build_source("antara", headers={"X-Key": "rahasia"})
    assert bool(source.headers_for(urlsplit(url))) == sent
    assert "rahasia" not in repr(source)


def test_a_publisher_can_be_added_as_a_file(tmp_path):
    path = tmp_path / "kabar.toml"
    path.write_text(
        'domain = "kabar.example"\nfeeds = ["https://kabar.example/rss"]\nid_paths = [\'/read/(\\d+)/.*\']\n'
        '[selectors]\nbody = ".isi"\ntime = ".waktu"\n[zones]\nWIT = ["papua"]\n'
    )
    source = build_source("kabar", publisher=str(path))
    html = '<i class="waktu">4 Mei 2020 10:00</i><div class="isi">'
    html += "Jembatan di kampung itu dibuka kembali hari ini.</div>"
    article = extract_article(html, "https://papua.kabar.example/read/7/lama", source)
    assert (article.extractor, article.published_at.isoformat()) == ("publisher", "2020-05-04T10:00:00+09:00")
    assert article.keys == (key_of("https://papua.kabar.example/read/7/baru", source.publisher),)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("feeds = []", "domain is missing"),
        ('domain = "a.example"\nfeed = []', "unknown key 'feed'"),
        ('domain = "a.example"\nfeeds = "x"', "list of strings"),
        ('domain = "a.example"\nid_paths = ["("]', "not a regular expression"),
        ('domain = "a.example"\nid_paths = ["/read/.*"]', "needs a group"),
        ("domain = 1", "domain cannot be"),
        ("domain = ", "Invalid value"),
    ],
)
def test_a_mistake_in_a_publishers_file_is_named(tmp_path, text, words):
    (tmp_path / "kabar.toml").write_text(text)
    with pytest.raises(InputError, match=words):
        build_source("kabar", publisher=str(tmp_path / "kabar.toml"))
