"""A sample portal on loopback, so that the whole path can be shown with no network."""

import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from interfaces.demo.markup import Post
from interfaces.demo.server import LoopbackServer
from interfaces.demo.site import FEED_PATHS, Site
from scraper.sources import Source, build_source


def sample_posts() -> list[Post]:
    """The bundled articles, all fiction, as if published in the last few hours."""
    tables = tomllib.loads(Path(__file__).with_name("samples.toml").read_text(encoding="utf-8"))["post"]
    now = datetime.now(UTC).replace(microsecond=0)
    return [
        Post(
            id=number,
            published_at=now - timedelta(minutes=table.pop("minutes_ago")),
            paragraphs=tuple(table.pop("text").splitlines()),
            tags=(*table.pop("tags"), "fiksi"),
            summary=tuple(table.pop("summary", ())),
            **table,
        )
        for number, table in enumerate(tables, 1001)
    ]


@contextmanager
def sample_portal() -> Iterator[list[Source]]:
    """Serve the samples, a site for each publisher, and give the sources that follow them."""
    sites = {publisher: Site() for publisher in FEED_PATHS}
    for post in sample_posts():
        sites[post.publisher].publish(post, FEED_PATHS[post.publisher])
    with ExitStack() as stack:
        urls = {name: stack.enter_context(LoopbackServer(site.answer)).url for name, site in sites.items()}
        yield [
            build_source(name, feeds=[url + FEED_PATHS[name]], delay_seconds=0) for name, url in urls.items()
        ]
