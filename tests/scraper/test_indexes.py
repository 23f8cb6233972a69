from datetime import date, datetime

import pytest

from ringkas.errors import InputError
from ringkas.text.dates import WIB
from scraper.listings.feeds import read_listing
from scraper.listings.indexes import read_index
from scraper.parsing.url_templates import fill_template
from scraper.sources import build_source
from tests.support.portal import cause_of

DAY = date(2026, 8, 2)
POPULAR = '<div><a href="/berita/1/populer">Berita paling populer</a></div>'


def cards(*numbers, time="Minggu, 2 Agustus 2026 10:15 WIB"):
    return "".join(
        f'<article><a href="/berita/{n}/judul?utm_source=indeks"><img></a><a href="/ekonomi">Ekonomi</a>'
        f'<h3><a href="/berita/{n}/judul">Jadwal {n} untuk 17 Agustus 2026</a></h3>'
        f"<span>{time}</span></article>"
        for n in numbers
    )


def indexed(portal, template, name="antara", **options):
    return build_source(name, indexes=[portal.url + template], delay_seconds=0, **options)


@pytest.mark.parametrize(
    ("template", "filled"),
    [
        ("?date={date}&page={page}", "?date=2026-08-02&page=3"),
        ("/{date:%d-%m-%Y}/{offset:20}", "/02-08-2026/40"),
        ("?date={date:%Y-%-m-%-d}", "?date=2026-8-2"),
    ],
)
def test_a_template_is_filled(template, filled):
    assert fill_template(template, DAY, 3) == filled


@pytest.mark.parametrize(
    ("name", "index", "message"),
    [
        ("antara", "https://a.example/{tanggal}", "cannot hold {tanggal}"),
        ("antara", "https://{page}.example/", "host"),
        ("antara", "indeks/{date}", "not an http"),
        ("kabar", "https://a.example/{date}", "`links` selector"),
    ],
)
def test_an_unusable_index_is_refused(name, index, message):
    with pytest.raises(InputError, match=message):
        build_source(name, indexes=[index])


def test_any_list_replaces_all_of_the_publishers():
    own = build_source("tribun", indexes=["http://127.0.0.1:1/{page}"])
    assert (own.feeds, own.sitemaps, own.polled) == ((), (), own.indexes)
    assert build_source("tribun", feeds=["http://127.0.0.1:1/rss"]).indexes == ()
    assert not set(build_source("tribun").polled) & set(build_source("tribun").indexes)


def test_an_index_gives_its_sites_articles_with_their_titles_and_times(client, portal):
    elsewhere = (
        '<a href="https://kabar.example/berita/9/a">Situs lain</a><aside><a href="/berita/8/a">a</a></aside>'
    )
    portal.serve(
        "/indeks", cards(11) + cards(12, time="1 Agustus 2026") + cards(13, time="3 jam lalu") + elsewhere
    )
    source = indexed(portal, "/indeks")
    items = read_listing(client, source, source.polled[0]).items
    assert [(item.title, item.published_at, item.day) for item in items] == [
        ("Jadwal 11 untuk 17 Agustus 2026", datetime(2026, 8, 2, 10, 15, tzinfo=WIB), DAY),
        ("Jadwal 12 untuk 17 Agustus 2026", None, date(2026, 8, 1)),
        ("Jadwal 13 untuk 17 Agustus 2026", None, None),
    ]


@pytest.mark.parametrize("links", ["h3 a", "h3"])
def test_a_links_selector_finds_the_articles_of_any_site(client, portal, links):
    portal.serve("/indeks", cards(11, 12) + POPULAR)
    source = indexed(portal, "/indeks", "kabar", selectors={"links": links})
    items = read_index(client, source, source.indexes[0], DAY).items
    assert [item.url for item in items] == [f"{portal.url}/berita/{n}/judul" for n in (11, 12)]


def test_a_live_index_that_lists_nothing_is_a_failure(client, portal):
    portal.serve("/indeks", "<p>Situs sedang dalam perbaikan.</p>")
    source = indexed(portal, "/indeks")
    assert cause_of(read_listing, client, source, source.polled[0]) == "not_a_feed"
