import pytest

from interfaces.demo.markup import render_page
from scraper.articles import extract_article, fetch_article
from scraper.http.client import Client, FetchLimits
from tests.support.portal import cause_of, hang, made_up_text, redirect, status


@pytest.mark.parametrize("name", ["tribun", "lain"])
@pytest.mark.parametrize("query", ["", "?page=2", "?page=all"])
def test_all_pages_are_joined_whichever_is_linked(client, portal, name, query):
    post = portal.add(
        text=made_up_text(1) + [f"{n}. {line}" for n, line in enumerate(made_up_text(2))],
        publisher="tribun",
        pages=3,
    )
    article = fetch_article(client, portal.source(name), portal.link(post) + query)
    assert article.text == "\n\n".join(post.paragraphs)
    assert portal.count(post.path) == 3


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (status(404), "incomplete"),
        (status(500), "server_error"),
        (status(403), "refused"),
        (hang, "timeout"),
        (lambda request: request.reply(""), "incomplete"),
        (lambda request: request.reply("<title>Just a moment...</title>"), "refused"),
        (redirect("/berita/2/lain"), "incomplete"),
        (redirect("/nasional/1/judul"), "incomplete"),
    ],
)
def test_a_missing_page_fails_the_article(portal, fault, cause):
    post = portal.add(id=1, publisher="tribun", pages=3)
    portal.add(id=2, publisher="tribun")
    portal.fault(f"{post.path}?page=2", fault)
    with Client(FetchLimits(timeout_seconds=1)) as client:
        assert cause_of(fetch_article, client, portal.source("tribun"), portal.link(post)) == cause


def test_the_counter_alone_is_enough_to_walk_the_pages(client, portal):
    post = portal.add(publisher="tribun", pages=3)
    portal.serve(f"{post.path}?awal", render_page(post).replace("?page=", "#"))
    article = fetch_article(client, portal.source("tribun"), portal.link(post) + "?awal")
    assert article.text == "\n\n".join(post.paragraphs)


def test_a_page_that_repeats_earlier_ones_is_not_doubled(client, portal):
    lines = made_up_text(1)
    links = '<a href="?page=2">2</a><a href="?page=3">3</a>'
    for path, shown in (("/a", lines[:3]), ("/a?page=2", lines[:3]), ("/a?page=3", lines)):
        portal.serve(path, f'<div class="side-article txt-article">{"<p>".join(shown)}</div>{links}')
    assert fetch_article(client, portal.source("tribun"), portal.url + "/a").text == "\n\n".join(lines)


@pytest.mark.parametrize(
    ("second", "link"),
    [
        ("/jembatan/2", '<a href="{}">2</a>'),
        ("/jembatan?halaman=2", '<link rel="next" href="{}">'),
        ("/jembatan/2/", '<a href="{}#isi">2</a>'),
        ("/jembatan/2?utm_source=halaman", '<a href="{}"><span> 2 </span></a>'),
        ("/jembatan?hal=2", '<a href="{}">Halaman selanjutnya »</a>'),
    ],
)
def test_other_sites_ways_of_paging_are_followed(client, portal, second, link):
    lines = made_up_text(1)
    portal.serve("/jembatan", f"<article><p>{'<p>'.join(lines[:3])}</article>{link.format(second)}")
    portal.serve(second, f"<article><p>{'<p>'.join(lines[3:])}</article>")
    assert fetch_article(client, portal.source("lain"), portal.url + "/jembatan").text == "\n\n".join(lines)


def test_links_to_other_articles_and_indexes_are_not_pages(client, portal):
    post = portal.add()
    links = '<a href="/terkini?page=2">2</a><a rel="next" href="/berita/9/lain/2">Halaman selanjutnya</a>'
    portal.serve(post.path, render_page(post) + links)
    for name in ("antara", "lain"):
        assert fetch_article(client, portal.source(name), portal.link(post)).text == "\n\n".join(
            post.paragraphs
        )


@pytest.mark.parametrize("href", ["?page=40#komentar", "?cpage=2#comments", "/jembatan/comment-page-2/"])
def test_pages_of_comments_are_not_the_articles(client, portal, href):
    lines = made_up_text(1)
    url = portal.serve("/jembatan", f'<article><p>{"<p>".join(lines)}</article><a href="{href}">2</a>')
    assert fetch_article(client, portal.source("lain"), url).text == "\n\n".join(lines)
    assert portal.count("/jembatan") == 1


def test_a_section_named_komentar_has_pages_like_any_other(client, portal):
    post = portal.add(publisher="tribun", section="komentar", pages=2)
    assert fetch_article(client, portal.source("lain"), portal.link(post)).text == "\n\n".join(
        post.paragraphs
    )


def test_a_widget_that_took_the_bodys_class_replaces_no_page(client, portal):
    pages = made_up_text(1), [f"{n}. {line}" for n, line in enumerate(made_up_text(2))]
    widget = '<div class="side-article txt-article">BREAKING NEWS: Pasar malam dibuka lagi</div>'
    for path, lines in zip(("/a", "/a?page=2"), pages, strict=True):
        body = f"<article><p>{'<p>'.join(lines)}</article>"
        portal.serve(path, f'<h1>Jembatan dibuka</h1>{widget}{body}<a href="?page=2">2</a>')
    article = fetch_article(client, portal.source("tribun"), portal.url + "/a")
    assert (article.extractor, article.text) == ("generic", "\n\n".join(pages[0] + pages[1]))


def test_too_many_pages_are_refused_at_once(portal):
    post = portal.add(publisher="tribun", pages=3)
    with Client(FetchLimits(max_pages=2)) as client:
        assert cause_of(fetch_article, client, portal.source("tribun"), portal.link(post)) == "too_large"
    assert portal.count(post.path) == 1


@pytest.mark.parametrize(("pages", "page", "whole"), [(1, 1, True), (2, 1, False), (2, 2, False)])
def test_a_saved_page_says_whether_it_is_all_of_the_article(portal, pages, page, whole):
    assert extract_article(render_page(portal.add(publisher="tribun", pages=pages), page)).whole == whole
