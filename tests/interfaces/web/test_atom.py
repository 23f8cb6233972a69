from datetime import timedelta

import feedparser
from lxml import etree

from storage.database.connection import now
from tests.support.newsroom import MARKUP, RICE
from tests.support.store import add_articles


def read(client, path):
    reply = client.get(path)
    assert reply.headers["Content-Type"] == "application/atom+xml"
    etree.fromstring(reply.content)  # feedparser forgives what other readers do not
    feed = feedparser.parse(reply.content)
    assert (feed.version, feed.bozo) == ("atom10", False)
    return feed


def test_any_query_has_a_feed_of_its_summaries(site):
    found = site.get("/api/articles?q=Arunika").json()["articles"]
    feed = read(site, "/api/feed?q=Arunika")

    assert feed.feed.title == "Ringkas · Arunika"
    assert len(found) == 2
    assert [(e.title, e.link, e.summary) for e in feed.entries] == [
        (one["title"], one["url"], one["summary"]) for one in found
    ]


def test_portal_text_stays_text_and_what_xml_cannot_hold_is_dropped(site):
    (entry,) = read(site, "/api/feed?q=jebakan%0B").entries

    assert (entry.title, entry.title_detail.type) == (f"Jebakan banjir {MARKUP}", "text/plain")
    assert entry.link == f"{site.base_url}/articles/{site.hostile}"


def test_a_teaser_is_marked(site):
    assert read(site, "/api/feed?q=tukik").entries[0].title.endswith("[teaser]")


def test_a_watchlists_feed_has_each_story_once(site):
    assert len(read(site, "/api/watchlists/Banjir & hujan/feed").entries) == 2
    assert read(site, "/api/watchlists/Sepi/feed").entries == []


def test_a_story_keeps_its_entry_when_a_reprint_arrives(blank):
    add_articles(blank.context, RICE | {"published_at": now() - timedelta(hours=1)})
    (first,) = read(blank, "/api/feed?fold=true").entries
    add_articles(blank.context, RICE | {"source": "tribun", "published_at": now()})
    (second,) = read(blank, "/api/feed?fold=true").entries

    assert (second.id, second.author) == (first.id, "tribun")


def test_ids_are_the_same_under_any_host_name(site):
    def ids(path, host):
        feed = feedparser.parse(site.get(path, headers={"Host": host}).content)
        return [feed.feed.id, *(entry.id for entry in feed.entries)]

    for path in "/api/feed?q=banjir", "/api/watchlists/Banjir & hujan/feed":
        assert ids(path, "localhost:1") == ids(path, "127.0.0.1:2")
        assert len(set(ids(path, "localhost"))) > 2
