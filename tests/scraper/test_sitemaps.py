from datetime import UTC, date, datetime, timedelta

import pytest

from scraper.listings.feeds import parse_listing
from scraper.sources import Source

SITE = "https://kabar.example"
MONTHS = [f"/news-{2008 + n // 12}-{n % 12 + 1:02}.xml" for n in range(217)]  # to January 2026


def chosen(children, period=None):
    """`children` are paths, or a mapping from path to its lastmod."""
    stamps = children if isinstance(children, dict) else dict.fromkeys(children, "")
    entries = "".join(
        f"<sitemap><loc>{path}</loc><lastmod>{stamp}</lastmod></sitemap>" for path, stamp in stamps.items()
    )
    index = f"<sitemapindex>{entries}</sitemapindex>".encode()
    listing = parse_listing(index, f"{SITE}/sitemap.xml", Source("kabar"), period=period)
    return {url.removeprefix(SITE) for url in listing.children}


def test_news_sitemaps_and_nested_indexes_stand_for_the_others():
    wanted = {"/a/sitemap-news.xml", "/b/sitemap.xml", "/sitemap.php?type=news"}
    others = ["/news/sitemap-web.xml", "/a/sitemap-images.xml", "/sitemap.xml", "/post-2015.xml"]
    assert chosen([*wanted, *others, "ftp://a.example/news.xml"]) == wanted


@pytest.mark.parametrize("months", [MONTHS, MONTHS[::-1]], ids=["oldest-first", "newest-first"])
def test_of_monthly_sitemaps_the_last_two_are_followed(months):
    assert chosen([*months, "/news-2099-01.xml"]) == {"/news-2025-12.xml", "/news-2026-01.xml"}


def test_daily_sitemaps_may_name_the_day_first():
    days = [f"/sitemap-{date(2025, 1, 1) + timedelta(n):%d-%m-%Y}.xml" for n in range(400)]
    assert chosen(days) == set(days[-2:])


def test_a_newsletter_is_not_news():
    assert chosen(["/newsletter-sitemap.xml", "/page-sitemap.xml", "/post-sitemap.xml"]) == {
        "/post-sitemap.xml"
    }


def test_an_abandoned_news_sitemap_does_not_hide_a_live_one():
    assert chosen({"/news.xml": "2019-01-01", "/posts.xml": "2026-01-01"}) == {"/posts.xml"}


@pytest.mark.parametrize("path", ["/sitemap.xml?page={}", "/post-sitemap{}.xml"])
def test_of_numbered_pages_only_the_newest_or_both_ends_are_followed(path):
    numbers = range(1, 2101)
    assert chosen(map(path.format, numbers)) == set(map(path.format, [1, 2097, 2098, 2099, 2100]))
    now = datetime.now(UTC)
    stamped = {path.format(n): (now - timedelta(hours=n)).isoformat() for n in numbers}
    assert chosen(stamped) == set(map(path.format, range(1, 6)))


def test_each_sections_news_sitemap_is_followed():
    sections = {f"/sitemap-news-{n}.xml" for n in range(15)}
    assert chosen(sections) == sections


def test_a_period_takes_the_sitemaps_that_may_cover_it():
    period = (date(2024, 2, 20), date(2024, 3, 5))
    assert chosen(MONTHS, period) == {"/news-2024-02.xml", "/news-2024-03.xml"}
    days = [f"/s.xml?yyyy=2024&amp;mm=3&amp;dd={day}" for day in (5, 9)]
    assert chosen([*days, "/2023/s.xml", "/2024/s.xml"], period) == {
        "/s.xml?yyyy=2024&mm=3&dd=5",
        "/2024/s.xml",
    }
    stamped = {"/p1.xml": "2024-01-31", "/p2.xml": "2024-02-25", "/p3.xml": "", "/tags.xml": ""}
    assert chosen(stamped | {"/a/sitemap-web.xml": ""}, period) == {
        "/p2.xml",
        "/p3.xml",
        "/a/sitemap-web.xml",
    }
