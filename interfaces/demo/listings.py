"""Feeds and sitemaps of posts, newest first, as the two publishers write them."""

from collections.abc import Iterable
from email.utils import format_datetime
from html import escape

from interfaces.demo.markup import Post
from ringkas.text.dates import WIB

TEASER_CHARACTERS = 120

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_SITEMAP_NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'


def render_feed(posts: Iterable[Post], base: str) -> str:
    items = "".join(
        f"""<item><title>{escape(post.title)}</title><link>{base}{post.path}</link>
<pubDate>{format_datetime(post.published_at.astimezone(WIB))}</pubDate>
<description><![CDATA[<img src="{base}/foto.jpg" align="left">{escape(teaser_of(post))}]]></description>
<guid isPermaLink="false">{base}{post.path}</guid></item>\n"""
        for post in _newest_first(posts)
    )
    channel = f"<channel><title>Portal Contoh</title><link>{base}/</link>\n{items}</channel>"
    return f'{_DECLARATION}<rss version="2.0">{channel}</rss>'


def render_news_sitemap(posts: Iterable[Post], base: str) -> str:
    entries = "".join(
        f"""<url><loc><![CDATA[{base}{post.path}]]></loc>
<lastmod>{(post.modified_at or post.published_at).isoformat(timespec="seconds")}</lastmod>
<news:news><news:publication><news:name>Portal Contoh</news:name></news:publication>
<news:publication_date>{post.published_at.isoformat(timespec="seconds")}</news:publication_date>
<news:title>{escape(post.title)}</news:title></news:news></url>\n"""
        for post in _newest_first(posts)
    )
    news = 'xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"'
    return f"{_DECLARATION}<urlset {_SITEMAP_NAMESPACE} {news}>\n{entries}</urlset>"


def render_sitemap_index(urls: Iterable[str]) -> str:
    entries = "".join(f"<sitemap><loc>{escape(url)}</loc></sitemap>\n" for url in urls)
    return f"{_DECLARATION}<sitemapindex {_SITEMAP_NAMESPACE}>\n{entries}</sitemapindex>"


def teaser_of(post: Post) -> str:
    lead = " ".join(post.paragraphs[:2])
    return lead if len(lead) <= TEASER_CHARACTERS else lead[:TEASER_CHARACTERS].rpartition(" ")[0] + " ..."


def _newest_first(posts: Iterable[Post]) -> list[Post]:
    return sorted(posts, key=lambda post: post.published_at, reverse=True)
