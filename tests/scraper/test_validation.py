"""Pages that look like an article but are not, or not all of it."""

import json
import re

import pytest

from interfaces.demo.markup import render_page
from scraper.articles import extract_article, fetch_article
from tests.support.notices import NOTICES, with_body
from tests.support.portal import cause_of, made_up_text

LINES = made_up_text(7)
TEXT = "\n\n".join(LINES)
NOT_FREE = '<script type="application/ld+json">{"@type": "Article", "isAccessibleForFree": "False"}</script>'


def fetch(client, portal, post, html, teaser=""):
    url = portal.serve(post.path, html)
    return fetch_article(client, portal.source(post.publisher), url, post.title, teaser)


@pytest.mark.parametrize("teaser", ["", LINES[0]], ids=["sitemap", "feed"])
@pytest.mark.parametrize("publisher", ["antara", "tribun"])
@pytest.mark.parametrize("notice", NOTICES)
def test_a_notice_in_the_articles_template_is_not_the_article(client, portal, notice, publisher, teaser):
    post = portal.add(text=LINES, publisher=publisher)
    cause = cause_of(fetch, client, portal, post, with_body(post, NOTICES[notice]), teaser)
    assert cause in ({"paywall", "not_an_article"} if "paywall" in notice else {"not_an_article"})


def test_a_link_without_a_title_is_judged_by_its_slug(client, portal):
    post = portal.add()
    html = with_body(post, NOTICES["missing"]).replace(post.title, "Halaman tidak ditemukan")
    assert cause_of(fetch_article, client, portal.source(), portal.serve(post.path, html)) == "not_an_article"


@pytest.mark.parametrize(
    ("head", "ending"), [(NOT_FREE, []), (NOT_FREE, NOTICES["paywall"]), ("", NOTICES["paywall"])]
)
def test_a_lead_before_a_paywall_is_not_the_whole_article(client, portal, head, ending):
    post = portal.add(text=LINES)
    assert cause_of(fetch, client, portal, post, head + with_body(post, LINES[:2] + ending)) == "paywall"


@pytest.mark.parametrize(
    "ending",
    [
        ["Jatah artikel gratis Anda sudah habis."],
        ["Ingin membaca kelanjutannya?", "Berlangganan mulai Rp29.000."],
        [LINES[3][:50] + "…"],
    ],
    ids=["speaks to the reader", "in two paragraphs", "breaks off"],
)
def test_a_lead_is_told_from_a_brief_by_how_it_ends(client, portal, ending):
    post = portal.add(text=LINES)
    assert cause_of(fetch, client, portal, post, with_body(post, LINES[:2] + ending)) == "paywall"


def test_long_advice_to_the_reader_is_no_notice(client, portal):
    advice = [
        f"Hari ini kamu perlu sabar, sebab {word} datang dari arah yang tidak kamu duga sama sekali."
        for word in ("rezeki", "teman", "ujian", "kabar", "cinta")
    ]
    post = portal.add(text=[*LINES[:2], *advice])
    assert fetch(client, portal, post, with_body(post, post.paragraphs)).text.endswith(advice[-1])


def test_a_writer_who_trails_off_has_not_been_cut(client, portal):
    text = [*LINES[:2], "Jembatannya sudah kuat, kata mereka. Eh... tunggu dulu..."]
    post = portal.add(text=text)
    assert fetch(client, portal, post, with_body(post, text)).text.endswith("tunggu dulu...")


def test_a_paywall_beside_the_body_marks_a_lead_but_not_a_whole_text(client, portal):
    post = portal.add(text=[*LINES, *made_up_text(8)[:2]])
    box = '<div class="paywall"><h3>Berlangganan untuk membaca selengkapnya</h3></div>'
    assert cause_of(fetch, client, portal, post, with_body(post, LINES[:2]) + box) == "paywall"
    assert fetch(client, portal, post, render_page(post) + box).text == "\n\n".join(post.paragraphs)


def test_dummy_text_behind_a_declared_paywall_is_not_the_article(client, portal):
    post = portal.add(text=LINES)
    dummy = [f"Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed eiusmod {n}." for n in range(30)]
    assert cause_of(fetch, client, portal, post, NOT_FREE + with_body(post, LINES[:2] + dummy)) == "paywall"


def test_a_notice_that_quotes_the_headline_does_not_match_the_teaser(client, portal):
    post = portal.add(text=LINES)
    html = with_body(post, ["Berita berjudul {title} tidak tersedia atau telah dipindahkan ke arsip."])
    assert cause_of(fetch, client, portal, post, html, LINES[0]) == "not_an_article"


def test_a_metered_page_that_sends_its_whole_text_is_kept(client, portal):
    post = portal.add(text=[f"{line[:-1]} pada tahap {n}." for n in range(5) for line in LINES])
    assert fetch(client, portal, post, NOT_FREE + render_page(post)).text == "\n\n".join(post.paragraphs)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Senja", LINES),
        ("Pasar malam buka lagi", ["Pasar malam Parit Sunyi dibuka lagi mulai Senin pekan depan."]),
        (
            "Cara berhenti berlangganan koran",
            ["Anda dapat berhenti berlangganan koran dan tetap membaca arsip."],
        ),
    ],
)
def test_an_odd_but_true_article_is_kept(client, portal, title, text):
    post = portal.add(title, text)
    assert fetch(client, portal, post, render_page(post), text[0]).text == "\n\n".join(text)


def test_a_paywall_on_a_later_page_fails_the_article(client, portal):
    post = portal.add(text=LINES, publisher="tribun", pages=2)
    body = f'<div class="side-article txt-article">{NOTICES["paywall"][0]}</div>'
    portal.serve(f"{post.path}?page=2", body)
    assert cause_of(fetch_article, client, portal.source("tribun"), portal.link(post)) == "paywall"


@pytest.mark.parametrize("publisher", ["antara", "tribun"])
@pytest.mark.parametrize("stray", ["</div>", "</div></div>"])
@pytest.mark.parametrize("after", range(5))
def test_a_stray_end_tag_does_not_cut_the_body(client, portal, publisher, stray, after):
    post = portal.add(
        text=[*LINES[:-1], "Dua jembatan tua lainnya diperiksa pada tahun depan."], publisher=publisher
    )
    ending = re.escape(LINES[after][-25:]) + "(?:</p>)?"
    html = re.sub(ending, lambda found: found[0] + stray, render_page(post, size=20_000))
    assert fetch(client, portal, post, html).text == "\n\n".join(post.paragraphs)


def test_a_list_after_a_stray_end_tag_is_kept(client, portal):
    text = [*LINES, "Jadwal buka jembatan:", "Senin pukul enam pagi", "Selasa pukul tujuh pagi"]
    post = portal.add(text=text, publisher="tribun")
    html = render_page(post).replace(f"<p>{LINES[3]}", f"</div><p>{LINES[3]}")
    assert fetch(client, portal, post, html).text == "\n\n".join(text)


def test_a_selector_that_holds_only_the_first_paragraphs_is_completed(client, portal):
    post = portal.add(text=[*LINES, *made_up_text(8)[:2]], publisher="tribun")
    html = render_page(post).replace(f"<p>{LINES[4]}", f'</div><div class="lanjutan"><p>{LINES[4]}')
    assert fetch(client, portal, post, html).text == "\n\n".join(post.paragraphs)


def test_a_longer_copy_in_json_ld_completes_a_free_article_only(client, portal):
    post = portal.add(text=LINES)

    def page(free):
        stated = {"@type": "NewsArticle", "articleBody": "\n".join(LINES), "isAccessibleForFree": free}
        return f'<script type="application/ld+json">{json.dumps(stated)}</script>{with_body(post, LINES[:3])}'

    assert fetch(client, portal, post, page(True)).text == TEXT
    assert cause_of(fetch, client, portal, post, page(False)) == "paywall"


@pytest.mark.parametrize(
    "after",
    [
        f'<div id="comments"><p>{" ".join(made_up_text(8))}</p></div>',
        f'<div class="author-bio"><p>{" ".join(made_up_text(8))}</p></div>',
        f"<article><h1>Jembatan lain</h1><p>{' '.join(made_up_text(8))}</p></article>",
        f'<div><h3><a href="/b">Jembatan lain juga dibuka</a></h3><p>{" ".join(made_up_text(8))}</p></div>',
        "<p>Ikuti kabar jembatan dan berita pilihan kami langsung di ponsel Anda.</p>",
        "<p>Harga cabai merah turun menjadi separuhnya sejak akhir pekan kemarin.</p>",
    ],
    ids=["comments", "biography", "next-article", "teaser", "promotion", "unrelated"],
)
def test_what_follows_a_whole_body_is_not_added(after):
    html = f'<h1>Jembatan dibuka</h1><div id="content_news"><p>{"<p>".join(LINES)}</div>{after}'
    assert extract_article(html).text == TEXT


def test_all_pages_are_fetched_at_once_where_the_publisher_offers_it(client, portal):
    post = portal.add(text=LINES)
    links = "".join(f'<a href="{post.path}?page={n}">{n}</a>' for n in (2, 3, "all"))
    portal.serve(f"{post.path}?page=all", render_page(post))
    assert fetch(client, portal, post, with_body(post, LINES[:2]) + links).text == TEXT
    assert portal.count(post.path) == 2
