"""In Chromium, on both databases: each number on the story pages opens that many articles."""

import re
from contextlib import closing
from datetime import timedelta

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.browser import serving
from tests.support.events import BORDER, FERRY, HARVEST, MUSEUM, NOON
from tests.support.store import add_articles, context_for


@pytest.fixture
def newsroom(database_url):
    """The ferry's story begins before the latest day, and its name is also in older and in other texts."""
    context = context_for(database_url)
    old = {"published_at": NOON - timedelta(days=2)}
    mention = HARVEST | {"text": HARVEST["text"] + " Kopi itu diangkut feri Camar Lestari."}
    add_articles(context, *[HARVEST | old] * 90, FERRY[0] | old, *FERRY * 4, *BORDER, *MUSEUM, mention)
    with closing(context.database), serving(context) as client:
        yield client


def number(locator):
    return int(re.search(r"\d+", locator.first.inner_text())[0])


def test_a_listed_story_or_affair_opens_with_its_number_and_headline(visit, newsroom):
    page = visit(newsroom)
    lists = {"/": ".top article", "/stories?source=antara&source=detik": ".ranked > li"}
    lists |= {
        "/digest?q=terbakar": ".ranked > li",
        "/timeline?q=feri": ".development",
        "/timeline": "#new li",
    }
    for path, items in lists.items():
        for place in 0, -1:
            page.goto(path)
            item = page.locator(items).nth(place)
            listed = item.locator("h3").inner_text(), number(item.locator(".meta b"))
            item.locator("h3 a").click()
            assert (page.locator("h1").inner_text(), number(page.locator("article .meta b"))) == listed

    page.goto("/")
    page.locator(".top h3 a", has_text="Camar Lestari").click()
    story = page.url
    page.locator(".bars a", has_text="antara").click()
    assert page.locator(".card").count() == 4
    page.goto(story)
    page.get_by_role("link", name="The whole story: 13 articles").click()
    assert number(page.locator("article .meta b")) == 13


def test_a_rising_term_opens_the_headlines_that_it_counted(visit, newsroom):
    page = visit(newsroom)
    for path, count in ("/", 12), ("/digest?q=Rupat+OR+kopi&not_source=detik", 8):
        page.goto(path)
        term = page.locator(".chips a", has_text="Camar Lestari")
        assert number(term.locator("small")) == count
        term.click()
        assert page.locator(".card").count() == count


def test_a_digest_is_the_same_on_screen_in_print_and_as_a_file(visit, newsroom):
    page = visit(newsroom, "/digest?q=Valdoria&since=2026-03-08&until=2026-03-10")
    with page.expect_download() as saving:
        page.get_by_role("link", name="HTML").click()
    assert saving.value.suggested_filename == "digest-2026-03-08-2026-03-10-q-valdoria.html"
    saved = LexborHTMLParser(saving.value.path().read_text()).body.text()
    page.emulate_media(media="print")
    printed = page.locator("main").inner_text()
    also = page.locator(".also").all_inner_texts()
    assert len(also) == 4 and also[-1] == "Also: 1 more story"
    sentences = page.locator(".text span").all_inner_texts()
    for line in "query: Valdoria", "5 of 5 stories", page.locator("h3").inner_text(), *also, *sentences:
        assert line in printed and line in saved


def test_later_pages_have_a_total_and_a_way_back(visit, newsroom):
    page = visit(newsroom, "/stories?limit=1")
    first = page.locator(".ranked h3").inner_text()
    page.get_by_role("link", name="Next page").click()
    assert page.locator("#range").inner_text() == "Affairs 2 to 2 of 4"
    page.get_by_role("link", name="Previous page").click()
    assert page.locator(".ranked h3").inner_text() == first
    page.goto("/stories?offset=50")
    page.get_by_role("link", name="First page").click()
    assert page.locator("#range").inner_text() == "Affairs 1 to 4 of 4"
