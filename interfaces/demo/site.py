"""A news site: its posts, the listings that carry them, and what each path answers."""

import re
from urllib.parse import parse_qs

from interfaces.demo.listings import render_feed, render_news_sitemap, render_sitemap_index
from interfaces.demo.markup import Post, render_page
from interfaces.demo.server import XML, Request

FEED_PATHS = {"antara": "/rss/terkini.xml", "tribun": "/rss"}
SITEMAP_INDEX = "/sitemap.xml"


class Site:
    def __init__(self, page_size: int = 0) -> None:
        self.page_size = page_size
        self.robots = "User-agent: *\nDisallow: /ajax/\nDisallow: /tag/\n"
        self.posts: dict[int, Post] = {}
        # The ids in each feed or, where the path says "sitemap", in each news sitemap.
        self.listings: dict[str, list[int]] = {path: [] for path in FEED_PATHS.values()}

    def publish(self, post: Post, *listings: str) -> None:
        self.posts[post.id] = post
        for path in listings:
            self.listings.setdefault(path, []).append(post.id)

    def post_at(self, path: str) -> Post | None:
        """As on the real portals, the id finds the post whatever the slug."""
        found = re.match(r"/[^/]+/(\d+)", path)
        return self.posts.get(int(found[1])) if found else None

    def answer(self, request: Request) -> None:
        path, _, query = request.path.partition("?")
        base = f"http://{request.headers['Host']}"
        page = parse_qs(query).get("page", ["1"])[0]
        if path == "/robots.txt":
            request.reply(self.robots, content_type="text/plain")
        elif path in self.listings:
            render = render_news_sitemap if "sitemap" in path else render_feed
            request.reply(render([self.posts[id] for id in self.listings[path]], base), content_type=XML)
        elif path == SITEMAP_INDEX:
            sitemaps = [base + listing for listing in list(self.listings) if "sitemap" in listing]
            request.reply(render_sitemap_index(sitemaps), content_type=XML)
        elif (post := self.post_at(path)) and page.isdecimal() and 1 <= int(page) <= post.pages:
            request.reply(render_page(post, int(page), self.page_size))
        else:
            request.reply("<title>Halaman tidak ditemukan</title>", 404)
