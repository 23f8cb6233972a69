"""Pages of sites for which there are no selectors."""

import json

import pytest

from scraper.articles import extract_article
from tests.support.portal import made_up_text

LINES = made_up_text(7)
TITLE = "Jembatan Tanjung Lirih: Kapan Dibuka?"
URL = "https://kabar.example/jembatan-tanjung-lirih"


def paragraphs(lines=LINES):
    return "".join(f"<p>{line}</p>" for line in lines)


def extract(body=None, head="", byline="", above=""):
    html = f"<title>{TITLE}</title>{head}<body>{above}<h1>{TITLE}</h1>{byline}{body or paragraphs()}"
    return extract_article(html, URL)


def json_ld(*things):
    return f'<script type="application/ld+json">{json.dumps({"@graph": things})}</script>'


@pytest.mark.parametrize(
    "body",
    [
        "".join(
            f'<div class="s__content"><div>{paragraphs(LINES[n : n + 2])}</div></div>' for n in (0, 2, 4)
        ),
        "".join(f"<section>{paragraphs(LINES[n : n + 3])}</section>" for n in (0, 3)),
        f'<div class="entry-content">{LINES[0]}{paragraphs(LINES[1:3])}{LINES[3]}'
        f"<p>{LINES[4]}</p>{LINES[5]}</div>",
        f'<div class="lead">{LINES[0]}</div><div class="post-content">{paragraphs(LINES[1:])}</div>',
        f'<div itemprop="articleBody">{paragraphs(LINES[:2])}</div>{paragraphs(LINES[2:])}',
        f"<div>{paragraphs()}</div><div><p>Hak cipta 2026 Grup Kabar. All rights reserved.</p></div>",
    ],
    ids=["sections", "plain-sections", "loose-text", "lead", "stray-tag", "copyright"],
)
def test_the_body_is_all_of_the_article_and_no_more(body):
    teaser = "<div><p>Sebanyak 61 persen responden menolak kenaikan tarif parkir di pusat kota.</p></div>"
    assert extract(body, above=teaser).text == "\n\n".join(LINES)


def test_the_heading_restores_the_punctuation_of_a_stated_headline():
    stated = json_ld({"@type": "NewsArticle", "headline": "Jembatan Tanjung Lirih Kapan Dibuka"})
    assert extract(head=stated).title == TITLE


@pytest.mark.parametrize(
    "parts",
    [
        {"byline": "<div>Rabu, 13 Maret 2024 | 22:26 WIB</div>"},
        {"byline": "<div>Diperbarui 14/03/2024, 08:00</div><div>Kabar.id - 13/03/2024, 22:26 WIB</div>"},
        {"byline": '<span><time datetime="2024-03-13T22:26:00+07:00">kemarin</time></span>'},
        {"above": "<span>13 Mar 2024 23.26 WITA</span>"},
        {"head": '<meta name="date" content="2024-03-13">', "byline": "<p>13 Maret 2024 pukul 22.26</p>"},
        {"head": '<meta name="DC.date.issued" content="2024-03-13T22:26:00+07:00">'},
        {"head": '<meta property="article:published_time" content="2024-03-13WIB22:26:00+07:00">'},
        {"head": json_ld({"@type": "WebPage", "datePublished": "2024-03-13T22:26:00+07:00"})},
    ],
)
def test_the_time_is_found_however_the_page_states_it(parts):
    assert extract(**parts).published_at.timestamp() == 1710343560


def test_a_time_elsewhere_on_the_page_is_not_the_articles():
    other = "<span>Kamis, 14 Maret 2024 10:00 WIB</span>"
    assert (
        extract(f"{paragraphs()}<div>{other}</div>", above=f"<header>{other}</header>").published_at is None
    )


@pytest.mark.parametrize(
    "parts",
    [
        {"byline": "<div>Penulis: Ani Contoh | Editor: Budi Contoh</div>"},
        {"byline": '<a rel="author" href="/ani">Ani Contoh</a>'},
        {"byline": '<div class="post-author">Ani Contoh - Kabar Daerah</div>'},
        {"head": '<meta name="author" content="kabar.co.id">', "byline": "<p>Oleh Ani Contoh</p>"},
        {"head": '<meta property="article:author" content="Ani Contoh">'},
        {"head": json_ld({"@type": "Article", "author": {"@id": "#a"}}, {"@id": "#a", "name": "Ani Contoh"})},
    ],
)
def test_the_author_is_found_however_the_page_states_it(parts):
    assert extract(**parts).author == "Ani Contoh"
