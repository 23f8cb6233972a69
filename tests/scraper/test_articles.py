import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interfaces.demo import sample_portal, sample_posts
from interfaces.demo.markup import render_page
from ringkas.text.dates import WIB
from scraper.articles import extract_article, fetch_article
from scraper.failures import FetchError
from scraper.identity import article_key
from scraper.listings.feeds import read_listing
from scraper.sources import build_source
from tests.support.portal import REAL_PAGE_SIZE, cause_of, made_up_text, redirect

LINES = made_up_text(7)
TEXT = "\n\n".join(LINES)
PARAGRAPHS = "".join(f"<p>{line}</p>" for line in LINES)
TRIBUN = "https://www.tribunnews.com/regional/2020/05/04/jembatan-dibuka-kembali"
OTHER = "https://kabar.example/jembatan-dibuka-kembali"


def tribun_page(body=PARAGRAPHS, before=""):
    return f'<h1>Jembatan dibuka kembali</h1>{before}<div class="side-article txt-article">{body}</div>'


def cards(template):
    return "".join(
        template.format(link=f'<a href="/b/{n}">Judul berita lain nomor {n}</a>', text=made_up_text(n)[0])
        for n in range(8)
    )


def test_every_sample_comes_back_as_it_was_written(client):
    posts = {post.title: post for post in sample_posts()}
    with sample_portal() as sources:
        for source in sources:
            for item in read_listing(client, source, source.feeds[0]).items:
                article, post = fetch_article(client, source, item.url, item.title), posts.pop(item.title)
                assert article.text == "\n\n".join(post.paragraphs)
                assert (article.title, article.author, article.section) == (
                    post.title,
                    post.author,
                    post.section,
                )
                assert (article.tags, article.media, item.media) == (post.tags, post.video, post.video)
                assert article.reference == (" ".join(post.summary) or None)
                assert (article.published_at, article.exact_time) == (item.published_at, True)
                assert article.extractor == "publisher"
    assert not posts


@pytest.mark.parametrize("publisher", ["antara", "tribun"])
def test_a_changed_template_falls_back_to_generic_extraction_and_says_so(portal, publisher):
    post = portal.add(text=LINES, publisher=publisher)
    html = (
        render_page(post, size=REAL_PAGE_SIZE).replace("txt-article", "baru").replace("post-content", "baru")
    )
    article = extract_article(html, portal.link(post), portal.source(publisher))
    assert (article.extractor, article.title, article.text) == ("generic", post.title, TEXT)
    mended = portal.source(publisher, selectors={"body": ".baru"})
    assert extract_article(html, portal.link(post), mended) == replace(article, extractor="publisher")


@pytest.mark.parametrize(
    ("selected", "rest"),
    [
        (LINES[0], LINES[1:]),
        ("Dapatkan berita pilihan kami setiap hari langsung di ponsel Anda.", LINES),
        ("BREAKING NEWS: Pasar malam dibuka lagi", LINES),
    ],
    ids=["lead", "promotion", "ticker"],
)
def test_a_selector_that_now_finds_only_a_scrap_gives_way_to_generic_extraction(selected, rest):
    html = tribun_page(f"<p>{selected}</p>") + f"<article><p>{'<p>'.join(rest)}</article>"
    article = extract_article(html.replace("dibuka kembali</h1>", "dibuka</h1>"), TRIBUN)
    assert (article.extractor, article.text) == ("generic", TEXT)


def test_a_short_article_is_not_replaced_by_a_longer_one_beside_it():
    flash = "Pasar malam Parit Sunyi buka lagi mulai Senin pekan depan."
    html = f"<title>Pasar malam buka lagi</title><div id=content_news>{flash}</div><article>{PARAGRAPHS}"
    article = extract_article(html)
    assert (article.extractor, article.text) == ("publisher", flash)


@pytest.mark.parametrize(
    "html",
    [
        f'<body style="display:none"><article>{PARAGRAPHS}</article>',
        "".join(f"<div><span>{line.replace(' ', '</span><i> </i><span>')}</span></div>" for line in LINES),
        "<div>" + "<br><br>".join(f"<span>{line}</span>" for line in LINES) + "</div>",
    ],
    ids=["shown-by-script", "blank-elements", "breaks"],
)
def test_generic_extraction_keeps_words_and_paragraphs_apart(html):
    assert extract_article(html, OTHER).text == TEXT


def test_a_headline_is_read_as_it_shows():
    heading = "<h1>Jembatan<br>di<b>buka</b><style>b{}</style><svg><title>ikon</title></svg></h1>"
    assert extract_article(heading + PARAGRAPHS, OTHER).title == "Jembatan dibuka"


@pytest.mark.parametrize(("credit", "author"), [("Pewarta: Ani<br>Editor: Budi", "Ani"), ("", None)])
def test_antaras_caption_and_notice_are_not_its_author(credit, author):
    muted = ("Warga melintas. (ANTARA/HO-Humas)", credit, "Dilarang keras mengambil konten di situs ini.")
    body = PARAGRAPHS + "".join(f'<p class="text-muted">{text}</p>' for text in muted)
    assert extract_article(f'<div class="post-content clearfix">{body}</div>').author == author


def test_antaras_visible_time_serves_where_the_meta_tag_is_missing(portal):
    post = portal.add(published_at=datetime(2023, 12, 10, 5, 47, tzinfo=WIB))
    article = extract_article(render_page(post).replace("article:published_time", "lain"))
    assert (article.published_at, article.exact_time) == (post.published_at, False)


def test_antaras_regional_template_is_read_in_its_own_zone():
    html = f"""<h1 class="post-title">Judul</h1>
        <span class="article-date">Minggu, 10 Desember 2023 05:47</span>
        <div class="post-content clearfix">Kuta, Bali (ANTARA) - {"<br>".join(LINES)}</div>"""
    article = extract_article(html, "https://bali.antaranews.com/berita/1/judul")
    assert (article.title, article.text, article.exact_time) == ("Judul", TEXT, False)
    assert article.published_at.isoformat() == "2023-12-10T05:47:00+08:00"


def test_a_pull_quote_before_antaras_dateline_is_left_out():
    body = f"<blockquote>Truk tidak perlu memutar</blockquote>Jakarta (ANTARA) - {'<br>'.join(LINES)}"
    html = f'<div id="content_news">{body}</div>'
    article = extract_article(html)
    assert (article.text, article.dateline) == (TEXT, "Jakarta")


@pytest.mark.parametrize(
    "clutter",
    [
        '<ul><li><a href="/b">Judul berita lain yang terkait</a></li></ul>',
        '<p>• <b><a href="/b">Judul berita lain, apa sebabnya?</a></b></p>',
        '<b>Baca juga: <a href="/b">Judul berita lain</a></b>',
        "<figure><img><div>Warga melintasi jembatan pada pagi hari.</div></figure>",
        '<script>document.write("<p>Iklan yang menarik.</p>")</script><!-- <p>Catatan > lama.</p> -->',
        '<div style="display:none">Teks yang tersembunyi.</div><img alt="a > b <p>Bukan teks.">',
    ],
)
def test_what_only_stands_inside_the_body_is_left_out(clutter):
    assert extract_article(tribun_page(PARAGRAPHS.replace("</p>", f"</p>{clutter}", 2)), TRIBUN).text == TEXT


@pytest.mark.parametrize("url", [TRIBUN, OTHER])
def test_linked_headlines_in_an_article_do_not_take_its_paragraphs_with_them(url):
    headline = '<h3><a href="/b">Judul berita lain yang terkait</a></h3>'
    body = "".join(f"<p>{line}</p>{headline * (n % 2 == 0)}" for n, line in enumerate(LINES))
    assert extract_article(tribun_page(body), url).text == TEXT


def test_inline_markup_and_wrapped_lines_leave_sentences_whole():
    body = """<p>Warga <a href="/t">Tanjung</a> <i>Lirih</i>, kata dia, sudah me<b>nunggu</b> terlalu lama
        untuk<br>jembatan A&amp;B&nbsp;itu, yang lebarnya &lt; 5 meter.</p>"""
    assert extract_article(tribun_page(body), TRIBUN).text == (
        "Warga Tanjung Lirih, kata dia, sudah menunggu terlalu lama "
        "untuk jembatan A&B itu, yang lebarnya < 5 meter."
    )


@pytest.mark.parametrize(
    "widget",
    [
        '<div class="side-article txt-article">BREAKING NEWS: Pasar malam dibuka lagi akhir pekan ini</div>',
        '<div><div class="side-article txt-article">Pasar malam dibuka lagi akhir pekan ini.</div></div>',
    ],
)
def test_a_widget_with_the_bodys_class_is_not_the_body(widget):
    assert extract_article(tribun_page(before=widget), TRIBUN).text == TEXT


@pytest.mark.parametrize("url", [TRIBUN, OTHER])
@pytest.mark.parametrize(
    "html",
    [
        "",
        "<title>Terkini</title>" + cards("<article><h2>{link}</h2><p>{text}</p></article>"),
        "<title>Terkini</title><main>" + cards("<h3>{link}</h3><p>{text}</p>") + "</main>",
        "<title>Terkini</title><ul>" + cards("<li>{link}<p>{text}</p></li>") + "</ul>",
        '<meta property="og:type" content="article">' + cards("<div><h2>{link}</h2>{text}</div>"),
        tribun_page(cards("<p>{link}</p>")),
        tribun_page(cards("<div><h3>{link}</h3><p>{text}</p></div>")),
        tribun_page("BREAKING NEWS: Pasar malam dibuka lagi akhir pekan ini"),
        f"<title>Halaman tidak ditemukan</title>{PARAGRAPHS}",
    ],
    ids=["blank", "cards", "flat", "list", "og", "links", "cards-in-body", "ticker", "soft-404"],
)
def test_an_index_a_widget_or_an_error_page_is_not_an_article(html, url):
    assert cause_of(extract_article, html, url) == "not_an_article"


@pytest.mark.parametrize(
    "html",
    [
        f"<title>Just a moment...</title>{PARAGRAPHS}",
        '<div id="content_news">Akses Anda ditolak. Buktikan dahulu bahwa Anda bukan robot.</div>',
        "<h1>Maaf</h1><p>Akses Anda ditolak oleh sistem kami.</p>",
    ],
)
def test_a_block_page_with_status_200_is_a_refusal(client, portal, html):
    assert cause_of(fetch_article, client, portal.source(), portal.serve("/berita/1/a", html)) == "refused"


def test_a_redirect_to_the_front_page_or_another_article_is_not_the_article(client, portal):
    gone, other = portal.add("Harga cabai turun di pasar induk"), portal.add()
    portal.serve("/", render_page(other))
    for target in ("/", other.path):
        portal.fault(gone.path, redirect(target))
        assert (
            cause_of(fetch_article, client, portal.source(), portal.link(gone), gone.title)
            == "not_an_article"
        )


def test_a_short_link_gives_the_articles_own_identity(client, portal):
    post = portal.add()
    portal.fault("/s/1", redirect(post.path))
    article = fetch_article(client, portal.source(), portal.url + "/s/1", post.title)
    assert article.keys == (article_key(portal.link(post), "antara"),)


def test_a_page_that_ends_with_its_connection_must_be_complete(client, portal):
    def unmeasured(request):
        request.start_reply(200, {"Connection": "close"})
        request.wfile.write(html.encode())

    portal.fault("/a", unmeasured)
    html = tribun_page()[:-100]
    assert cause_of(fetch_article, client, portal.source("tribun"), portal.url + "/a") == "network"
    html = tribun_page() + "</html>"
    assert fetch_article(client, portal.source("tribun"), portal.url + "/a").text == TEXT


def test_a_file_that_is_no_page_is_not_an_article(client, portal):
    url = portal.serve("/a.pdf", PARAGRAPHS, "application/pdf")
    assert cause_of(fetch_article, client, portal.source(), url) == "not_an_article"


@pytest.mark.parametrize(
    ("encoding", "content_type", "declared"),
    [
        ("cp1252", "text/html; charset=ISO-8859-1", ""),
        ("cp1252", "text/html", "windows-1252"),
        ("utf-8", "text/html; charset=utf-8", "iso-8859-1"),
        ("utf-8-sig", "text/html; charset=aneh", ""),
        ("cp1252", "text/html", "iso-8859-1"),
        ("utf-16", "text/html", ""),
        ("utf-8", "", ""),
    ],
)
def test_a_page_is_decoded_as_a_browser_would(client, portal, encoding, content_type, declared):
    line = "“Café itu buka lagi mulai pekan depan,” kata pemiliknya."
    url = portal.serve("/a", f'<meta charset="{declared}">{tribun_page(line)}'.encode(encoding), content_type)
    assert fetch_article(client, portal.source("tribun"), url).text == line


def test_tribuns_app_id_joins_a_dated_url_to_its_numbered_one():
    html = '<meta property="android:app_id" content="6493362">' + tribun_page()
    assert article_key("https://www.tribunnews.com/regional/6493362/a") in extract_article(html, TRIBUN).keys
    assert extract_article(html, "https://www.tribunnews.com/regional/7/a").keys == ("tribunnews.com/7",)


@pytest.mark.parametrize(
    "canonical", ["https://kabar.example/", "https://kabar.example/berita-terbaru-hari-ini"]
)
def test_a_site_wide_canonical_link_is_no_identity(canonical):
    html = f'<link rel="canonical" href="{canonical}"><h1>Jembatan dibuka kembali</h1>{PARAGRAPHS}'
    assert extract_article(html, OTHER).keys == (article_key(OTHER),)
    assert (extract_article(html).url, extract_article(html).keys) == (None, ())
    assert extract_article(html.replace(canonical, OTHER)).url == OTHER


def test_json_ld_gives_the_parts_that_the_page_does_not_show():
    linked = {
        "@type": ["NewsArticle"],
        "headline": "Jembatan &amp; jalan\0",
        "author": {"name": "Tim Contoh"},
        "keywords": "jalan, jembatan",
        "articleSection": ["Daerah"],
        "articleBody": "\n".join(LINES),
    }
    scripts = "".join(
        f'<script type="application/ld+json">{text}</script>' for text in ("{rusak", json.dumps([linked]))
    )
    article = extract_article(scripts, OTHER)
    assert (article.title, article.author, article.section) == ("Jembatan & jalan", "Tim Contoh", "Daerah")
    assert (article.tags, article.text) == (("jalan", "jembatan"), TEXT)


@pytest.mark.parametrize("wrapped", ["{};", "//<![CDATA[\n{}\n//]]>", "<!-- [ {} ] -->"])
def test_untidy_json_ld_is_read(wrapped):
    linked = wrapped.format(json.dumps({"@type": "NewsArticle", "headline": "Judul [baru]"}))
    html = f'<script type="application/ld+json">{linked}</script>{PARAGRAPHS}'
    assert extract_article(html, OTHER).title == "Judul [baru]"


@pytest.mark.parametrize("offset", ["+07:00", "+0700", "+07"])
def test_a_time_with_a_local_offset_outranks_one_that_ends_in_z(offset):
    html = f"""<meta property="article:published_time" content="2020-05-04T10:00:00Z">
        <meta name="publishdate" content="2020-05-04T10:00:00{offset}">{tribun_page()}"""
    article = extract_article(html, TRIBUN)
    assert (article.published_at, article.exact_time) == (datetime(2020, 5, 4, 10, tzinfo=WIB), True)


def test_a_pages_local_time_labelled_gmt_is_mended():
    time = datetime.now(WIB).replace(microsecond=0) - timedelta(minutes=5)
    meta = f'<meta property="article:published_time" content="{time.replace(tzinfo=UTC).isoformat()}">'
    assert extract_article(meta + tribun_page(), TRIBUN).published_at == time


def test_the_sidebars_times_are_not_the_articles():
    sidebar = '<div class="sidebar"><time datetime="2020-01-01T00:00:00+07:00">1 jam lalu</time></div>'
    assert extract_article(tribun_page() + sidebar, TRIBUN).published_at is None


def test_a_page_with_too_many_tags_is_refused_before_it_is_parsed():
    assert cause_of(extract_article, "<div>" * 1_000_000) == "too_large"


@pytest.mark.parametrize("url", [TRIBUN, OTHER])
def test_a_page_that_nests_too_deep_is_refused(url):
    assert extract_article(tribun_page("<b>" * 500 + PARAGRAPHS), TRIBUN).text == TEXT
    assert cause_of(extract_article, tribun_page("<ul><li>" * 300 + PARAGRAPHS), url) == "too_large"


@given(
    st.lists(
        st.sampled_from(
            [
                "<p>",
                "</div>",
                "<a href=/b>",
                "<h2>",
                "<table>",
                "<td>",
                "<figure>",
                "\0",
                "<!--",
                "&#xd800;",
                *LINES,
            ]
        )
    )
)
def test_any_markup_gives_plain_text_or_a_fetch_error(pieces):
    try:
        article = extract_article(tribun_page("".join(pieces)), TRIBUN, build_source("tribun"))
    except FetchError as error:
        assert error.cause == "not_an_article"
    else:
        assert all(line.isprintable() and line.strip() for line in article.text.split("\n\n"))
        assert "<" not in article.text
