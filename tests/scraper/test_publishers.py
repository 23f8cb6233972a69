import gzip
import json
from collections import defaultdict
from urllib.parse import urlsplit

import pytest

from scraper.articles import extract_article
from scraper.extraction.overlap import word_share
from scraper.identity import article_key, is_article_url, region_of
from scraper.publishers import built_in, publisher_at
from scraper.sources import build_source
from scraper.urls import bare_host
from tests.support.portal import made_up_text

LINES = made_up_text(7)

# A URL, the same article at another URL, a page that is no article, and the body's element.
SHAPES = {
    "kompas": (
        "nasional.kompas.com/read/2026/08/12/10153021/a",
        "www.kompas.com/tren/read/2026/08/12/10153021/b",
        "/tag/a",
        'class="read__content"',
    ),
    "detik": (
        "news.detik.com/berita/d-861720/a",
        "www.detik.com/jatim/berita/d-861720/b/2",
        "/indeks/2",
        'class="detail__body-text"',
    ),
    "cnnindonesia": (
        "www.cnnindonesia.com/ekonomi/20260812133250-12-139/a",
        "m.cnnindonesia.com/tv/20260812133250-9-139/b/",
        "/indeks/2",
        'class="detail-text"',
    ),
    "cnbcindonesia": (
        "www.cnbcindonesia.com/news/20260812152126-4-758/a",
        "cnbcindonesia.com/market/20260812152126-17-758/b",
        "/news",
        'class="detail-text"',
    ),
    "liputan6": (
        "www.liputan6.com/news/read/826/a",
        "m.liputan6.com/bisnis/read/826/b",
        "/news/indeks",
        'class="article-content-body__item-page"',
    ),
    "tempo": (
        "www.tempo.co/ekonomi/a-2277913",
        "www.tempo.co/politik/b-c-2277913",
        "/tag/piala-dunia-2026",
        'id="content-wrapper"',
    ),
    "republika": (
        "news.republika.co.id/berita/tjn57o423/a",
        "republika.co.id/berita//tjn57o423/b",
        "/index/50",
        "",
    ),
    "okezone": (
        "news.okezone.com/read/2026/07/24/337/323/a",
        "bola.okezone.com/read/2026/07/25/51/323/b",
        "/indeks/2026/07/24",
        'class="c-detail read"',
    ),
    "sindonews": (
        "ekbis.sindonews.com/read/173/178/a-1784873276",
        "ekbis.sindonews.com/read/173/34/b-1784873276/5",
        "/indeks/0/20",
        'id="detail-desc"',
    ),
    "mediaindonesia": (
        "mediaindonesia.com/ekonomi/848/a",
        "mediaindonesia.com/jelita/848/b",
        "/ekonomi/20/40",
        'class="article"',
    ),
    "bisnis": (
        "market.bisnis.com/read/20260812/7/187/a",
        "m.bisnis.com/amp/read/20260812/9/187/b",
        "/index",
        'class="detailsContent"',
    ),
    "suara": (
        "www.suara.com/news/2026/07/24/070859/a",
        "amp.suara.com/bisnis/2026/07/24/070859/a",
        "/indeks",
        'class="article-content"',
    ),
}


def test_each_publisher_has_a_live_route_and_an_archive():
    assert built_in().keys() == {"antara", "tribun", *SHAPES}
    assert all(build_source(name).polled and build_source(name).indexes for name in built_in())


@pytest.mark.parametrize("name", SHAPES)
def test_a_publishers_rules_fit_the_shapes_of_its_urls_and_pages(name):
    url, other, listing, element = SHAPES[name]
    assert article_key(url) == article_key(other)
    assert region_of(url) is None
    assert not is_article_url(f"https://{built_in()[name].domain}{listing}", built_in()[name])
    body = "".join(f"<p>{line}</p>" for line in LINES)
    body = f"<div {element}>{body}</div>" if element else f'<div class="article-content"><article>{body}'
    article = extract_article(f"<h1>Jembatan dibuka</h1>{body}", f"https://{url}")
    assert (article.extractor, article.text) == ("publisher", "\n\n".join(LINES))


@pytest.mark.slow
def test_every_real_url_has_an_id_and_no_id_joins_two_articles(shared):
    slugs = defaultdict(set)
    for name in ("feed_items", "topics_train", "topics_train_damaged", "articles_unlabelled"):
        with gzip.open(shared / f"data/{name}.jsonl.gz", "rt", encoding="utf-8") as rows:
            for row in map(json.loads, rows):
                parts = urlsplit(url := row.get("url") or row.get("link") or "")
                if publisher := publisher_at(bare_host(parts)):
                    assert is_article_url(url, publisher), url
                    slugs[article_key(url)].add(parts.path.rstrip("/").rpartition("/")[2])
    edited = [sorted(spellings) for spellings in slugs.values() if len(spellings) > 1]
    assert len(slugs) > 20_000 and edited
    assert all(word_share(first, " ".join(others)) > 0 for first, *others in edited)
