import gzip
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.dates import WIB
from scraper.failures import FetchError
from scraper.listings.feeds import parse_listing, read_listing
from scraper.sources import Source
from tests.support.portal import cause_of

SITE = "https://kabar.example"


def item(link="/a", title="Judul", more=""):
    return f"<item><title>{title}</title>{more}<link>{link}</link></item>"


def feed(*items, head='<?xml version="1.0"?>'):
    return f'{head}<rss version="2.0"><channel><title>Kabar</title>{"".join(items)}</channel></rss>'


def parse(text, url=f"{SITE}/rss"):
    return parse_listing(text.encode() if isinstance(text, str) else text, url, Source("kabar"))


def share_a_key(first, second):
    return bool(set(first.keys) & set(second.keys))


def test_an_unchanged_feed_is_not_sent_again(client, portal):
    post, source = portal.add(), portal.source()
    first = read_listing(client, source, source.feeds[0])
    assert [(i.url, i.title, i.published_at) for i in first.items] == [
        (portal.link(post), post.title, post.published_at)
    ]
    again = read_listing(client, source, source.feeds[0], first.etag, "Mon, 04 May 2020 00:00:00 GMT")
    assert (again.unchanged, again.items, again.etag) == (True, (), first.etag)
    assert portal.last_headers["If-Modified-Since"] == "Mon, 04 May 2020 00:00:00 GMT"
    portal.edit(post, title="Judul baru")
    edited = read_listing(client, source, source.feeds[0], first.etag).items[0]
    assert (edited.title, edited.keys[0]) == ("Judul baru", first.items[0].keys[0])


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("Tom & Jerry di R&notulen", "Tom & Jerry di R&notulen"),
        ("A&nbsp;&ldquo;B&rdquo; &#8211; C &amp;amp; D", "A “B” – C & D"),
        ("<![CDATA[<b>Harga</b> cabai & bawang &amp; tomat]]>", "Harga cabai & bawang & tomat"),
        ("&lt;i&gt;Harga&lt;/i&gt;&lt;script&gt;x()&lt;/script&gt; naik", "Harga naik"),
        ("Harga ]]> cabai", "Harga ]]> cabai"),
        ("<![CDATA[Arti <item> dan </item> di RSS]]>", "Arti dan di RSS"),
        ("Gaji &lt;Rp5 Juta Bebas Pajak, &gt;Rp10 Juta", "Gaji <Rp5 Juta Bebas Pajak, >Rp10 Juta"),
        ("<![CDATA[Nilai <B Gugur, >B Lolos<o:p></o:p>]]>", "Nilai <B Gugur, >B Lolos"),
        ("Gaji <Rp5 Juta Bebas Pajak, >Rp10 Juta", "Gaji <Rp5 Juta Bebas Pajak, >Rp10 Juta"),
        ("Harga<br>cabai <b>naik", "Harga cabai naik"),
        ("Inflasi < 3 persen, harga <Rp5.000", "Inflasi < 3 persen, harga <Rp5.000"),
        ("Har\x00ga\x1b cabai&#x1b;\n  naik", "Harga cabai naik"),
    ],
)
def test_an_untidy_title_becomes_plain_text_and_harms_no_other_item(written, title):
    items = parse(feed(item("/a", written), item("/b?x=1&amp;y=2", "B &amp; C"))).items
    assert [(i.url, i.title) for i in items] == [(f"{SITE}/a", title), (f"{SITE}/b?x=1&y=2", "B & C")]


@pytest.mark.parametrize(
    "fault",
    [
        "<description><p>Isi<img src=a.jpg></description>",
        "<enclosure url=a.jpg>",
        "<x:y>1</x:y>",
        "</aneh></td>",
        "<description>Isi",
        "<!-- <item> -->",
        "<!-- <item><link>/lama</link></item> -->",
    ],
)
def test_malformed_markup_loses_no_item(fault):
    items = parse(feed(item("/a", more=fault), item("/b", more=fault), item("/c", more=fault))).items
    assert [i.url for i in items] == [f"{SITE}/a", f"{SITE}/b", f"{SITE}/c"]


@pytest.mark.parametrize(
    "fault", ["</title></title></link>", "<description><![CDATA[Isi", "<guid a=1 a=>", "<!-- catatan"]
)
def test_a_ruined_item_takes_no_other_with_it(fault):
    assert [i.url for i in parse(feed(item("/a", more=fault), item("/b"), item("/c"))).items][-2:] == [
        f"{SITE}/b",
        f"{SITE}/c",
    ]


@pytest.mark.parametrize("before", ["", "\n"])
@pytest.mark.parametrize(
    ("declared", "actual"),
    [
        *product(["US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16", "aneh"], ["utf-8-sig", "utf-16"]),
        *product(["US-ASCII", "ascii", "UTF-8", "UTF-16", "aneh"], ["utf-8"]),
        *product(["ISO-8859-1", "windows-1252", "aneh"], ["cp1252"]),
    ],
)
def test_a_feed_is_read_in_its_encoding(before, declared, actual):
    text = feed(item(title="“Café” – buka"), head=f'{before}<?xml version="1.0" encoding="{declared}"?>')
    assert parse(text.encode(actual)).items[0].title == "“Café” – buka"


@pytest.mark.parametrize(
    "title", ["😀🎉 " * 40, "سِجِّيل " * 40, "★☆→ ™®©°± " * 40], ids=["emoji", "arabic", "signs"]
)
def test_unusual_text_is_not_taken_for_another_encoding(title):
    assert parse(feed(item(title=title))).items[0].title == title.strip()


@pytest.mark.parametrize("stray", [b"\x92", b"\x9d", b"\xe2\x80", b"\xff"])
@pytest.mark.parametrize("declared", ["UTF-8", "US-ASCII"])
def test_a_stray_byte_garbles_nothing_else(stray, declared):
    text = feed(
        item("/a", "“Café”"), item("/b", "Jum@at"), head=f'<?xml version="1.0" encoding="{declared}"?>'
    )
    assert [i.title for i in parse(text.encode().replace(b"@", stray)).items] == ["“Café”", "Jum\ufffdat"]


@pytest.mark.parametrize(
    "teaser",
    [
        "CONTOH.CO.ID, GARUT -- Banjir merendam tiga desa.",
        "<![CDATA[<img src='a.jpg'>Garut (ANTARA) - Banjir merendam tiga desa.]]>",
        "<![CDATA[<p>Banjir merendam tiga desa.</p><a href='/a'>Baca selengkapnya</a>]]>",
    ],
)
def test_a_teaser_is_cleaned_like_an_article(teaser):
    listing = parse(feed(item(more=f"<description>{teaser}</description>")))
    assert listing.items[0].teaser == "Banjir merendam tiga desa."


@pytest.mark.parametrize(
    "foreign",
    [
        "<x:link>/lain</x:link><x:title>Lain</x:title>",
        '<x:link xmlns:x="urn:x">/lain</x:link><title xmlns="urn:x">Lain</title>',
        "<x:related><link>/lain</link><title>Lain</title></x:related>",
        '<atom:link href="/lain"/><dc:title>Lain</dc:title>',
    ],
)
def test_an_element_of_another_namespace_does_not_replace_the_items_own(foreign):
    (found,) = parse(feed(f"<item>{foreign}<title>Judul</title><link>/a</link></item>")).items
    assert (found.url, found.title) == (f"{SITE}/a", "Judul")


@pytest.mark.parametrize(
    "entry",
    [
        '<entry><link type="application/pdf" href="/a.pdf"/><link type="text/html" href="/a"/>',
        "<entry><link rel=alternate href=/a />",
        "<entry xml:lang=id><link href='/a' hidden/>",
        '<entry><id isPermaLink=false>7</id><link href="/a" title="a > b" title="c"/>',
    ],
)
def test_an_entrys_link_is_its_web_page_however_the_attributes_are_written(entry):
    (found,) = parse(f"<feed>{entry}<title type=text>Judul</title></entry></feed>").items
    assert (found.url, found.title) == (f"{SITE}/a", "Judul")


@pytest.mark.parametrize(("charset", "actual"), [("windows-1252", "cp1252"), ("us-ascii", "utf-8")])
def test_the_http_charset_decodes_a_feed(client, portal, charset, actual):
    url = portal.serve("/f", feed(item(title="“Café”")).encode(actual), f"text/xml; charset={charset}")
    assert read_listing(client, portal.source(), url).items[0].title == "“Café”"


def test_a_server_warning_before_the_feed_is_skipped():
    assert len(parse(feed(item(), head="<br /><b>Warning</b>: a < b<?xml version='1.0'?>")).items) == 1


def test_a_comment_before_the_feed_is_not_its_root():
    assert len(parse(feed(item(), head="<!-- dulu <feed> -->")).items) == 1


def test_entries_may_be_written_in_capitals():
    assert len(parse(feed(item("/a"), item("/b")).replace("item>", "ITEM>")).items) == 2


def test_an_unclosed_cdata_section_ends_with_its_atom_entry():
    entry = '<entry><link href="/{0}"/><title><![CDATA[{0}{1}</title></entry>'
    items = parse(f"<feed>{entry.format('a', '')}{entry.format('b', ']]>')}</feed>").items
    assert [(i.url, i.title) for i in items] == [(f"{SITE}/a", "a"), (f"{SITE}/b", "b")]


def test_a_cut_feed_keeps_its_whole_items_and_never_half_a_link():
    text = feed(item("/berita/111"), item("/berita/222"), item("/berita/333"))
    for end in range(text.index("</item>") + 7, len(text)):
        links = [i.url.removeprefix(SITE) for i in parse(text[:end]).items]
        assert links == ["/berita/111", "/berita/222", "/berita/333"][: text[:end].count("</item>")]


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("berita/1", f"{SITE}/berita/1"),
        ("//b.example/1", "https://b.example/1"),
        ("\n <![CDATA[ https://b.example/a b ]]> ", "https://b.example/a%20b"),
        ("/baca?id=1&copy=2&#038;reg=3", f"{SITE}/baca?id=1&copy=2&reg=3"),
        ("https://saya:rahasia@b.example/1#atas", "https://b.example/1"),
        ("https:&#x2F;&#x2F;b.example&#47;a&#45;b", "https://b.example/a-b"),
        ("www.b.example/1", "https://www.b.example/1"),
        ("https://b.example/a/../b/%2E/.c", "https://b.example/b/.c"),
        ("/?p=12", f"{SITE}/?p=12"),
    ],
)
def test_links_are_made_whole(link, url):
    assert parse(feed(item(link))).items[0].url == url


def test_a_bare_homepage_link_gives_way_to_the_guid_or_is_counted():
    listing = parse(
        feed(
            item(SITE, more=f"<guid>{SITE}/a</guid>"),
            item(f"{SITE}/?utm_source=rss", more=f"<guid>{SITE}/</guid>"),
            *(item(link) for link in ("", "#", "javascript:void(0)", "file:///a", "http://[")),
        )
    )
    assert ([i.url for i in listing.items], listing.unusable) == ([f"{SITE}/a"], 6)


def test_a_link_that_all_items_share_gives_way_to_their_guids():
    items = parse(feed(*(item("/berita", more=f"<guid>{SITE}/{n}</guid>") for n in (1, 2)))).items
    assert [i.url for i in items] == [f"{SITE}/1", f"{SITE}/2"]


@pytest.mark.parametrize("guid", [SITE, "kabar", "1", "portal-2024"])
def test_a_shared_guid_merges_nothing_within_a_poll_or_between_polls(guid):
    def listed(link, minute):
        return item(link, more=f"<guid>{guid}</guid><pubDate>Mon, 04 May 2020 10:{minute}:00 +0700</pubDate>")

    assert not share_a_key(*parse(feed(listed("/a", 10), listed("/b", 10))).items)
    assert not share_a_key(parse(feed(listed("/a", 10))).items[0], parse(feed(listed("/b", 11))).items[0])


def test_an_item_is_known_again_when_the_host_alternates_or_its_slug_changes():
    def listed(link, title="Judul", more=""):
        return parse(feed(item(link, title, more))).items[0]

    assert share_a_key(listed("https://a.example/1"), listed("https://mirror.example/1"))
    assert not share_a_key(listed("https://a.example/1"), listed("https://b.example/1", "Lain"))
    stable = f"<guid>{SITE}/?p=77</guid><pubDate>Mon, 04 May 2020 10:00:00 +0700</pubDate>"
    assert share_a_key(listed("/lama", "Lama", stable), listed("/baru", "Baru", stable))


def test_entities_are_never_expanded_or_fetched(portal, tmp_path):
    (tmp_path / "note").write_text("rahasia")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    head = f"""<!DOCTYPE rss SYSTEM "{portal.url}/dtd" [<!ENTITY e0 "ha">{laughs}
        <!ENTITY note SYSTEM "{(tmp_path / "note").as_uri()}"><!ENTITY web SYSTEM "{portal.url}/a">]>"""
    assert parse(feed(item(title="&e9; &note; &web;"), head=head)).items[0].title.startswith("&e9; ")
    assert "rahasia" not in repr(parse(feed(item(title="&note;"), head=head)))
    assert portal.count() == 0


@pytest.mark.parametrize(
    "body",
    [
        "",
        " \n",
        "<html><body>Pindah</body></html>",
        "{}",
        "<html><body>Pindah<!-- <rdf:RDF><Work/></rdf:RDF> --></body></html>",
        "<!DOCTYPE html><feed class=terkini></feed>",
        "<rss><channel><item><ti",
        b"\x1f\x8bxx",
        b"\x89PNG\0",
    ],
)
def test_a_blank_or_other_page_is_not_a_feed(body):
    assert cause_of(parse, body) == "not_a_feed"


def test_an_empty_feed_is_still_a_feed():
    assert parse(feed()).items == ()


@pytest.mark.parametrize(
    ("host", "written", "time"),
    [
        ("www", "Mon, 04 May 2020 10:00:00 WIB", "2020-05-04T10:00:00+07:00"),
        ("www", "Mon, 04 May 2020 10:00:00 +0700 WIB", "2020-05-04T10:00:00+07:00"),
        ("www", "2020-05-04 10:00:00 +08:00 WITA", "2020-05-04T10:00:00+08:00"),
        ("www", "Senin, 4 Mei 2020 10:00 WITA", "2020-05-04T10:00:00+08:00"),
        ("www", "Mon, 04 May 2020 10:00:00 GMT", "2020-05-04T10:00:00+00:00"),
        ("www", "Mon, 04 May 2020 10:00:00 &#43;0800", "2020-05-04T10:00:00+08:00"),
        ("www", "2020-05-04 10:00:00", "2020-05-04T10:00:00+07:00"),
        ("bali", "2020-05-04 10:00:00", "2020-05-04T10:00:00+08:00"),
        ("ambon", "2020-05-04 10:00:00", "2020-05-04T10:00:00+09:00"),
        ("www", "Thu, 01 Jan 1970 07:00:00 +0700", None),
        ("www", "2150-01-01 10:00:00", None),
        ("www", "kemarin", None),
    ],
)
def test_times_get_the_right_zone(host, written, time):
    listing = parse(feed(item(more=f"<pubDate>{written}</pubDate>")), f"https://{host}.tribunnews.com/rss")
    assert (listing.items[0].published_at and listing.items[0].published_at.isoformat()) == time


def test_local_time_labelled_gmt_is_mended_in_the_whole_feed():
    times = [datetime.now(WIB).replace(microsecond=0) - timedelta(hours=hours) for hours in (1, 30)]
    dates = [format_datetime(time.replace(tzinfo=UTC), usegmt=True) for time in times]
    items = parse(
        feed(*(item(f"/{n}", more=f"<pubDate>{date}</pubDate>") for n, date in enumerate(dates)))
    ).items
    assert [i.published_at for i in items] == times


@pytest.mark.parametrize(
    ("link", "title", "media"),
    [
        *((f"/{kind}/1/a", "Judul", True) for kind in ("video", "foto", "infografik")),
        ("/nasional/1/a", "FOTO: Pasar malam", False),
        ("/berita/1/video-viral-itu-palsu", "Video viral itu palsu", False),
    ],
)
def test_videos_and_photos_are_marked(link, title, media):
    assert parse(feed(item(link, title))).items[0].media == media


def test_atom_and_rdf_are_read():
    atom = parse("""<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://b.example/blog/"><entry>
        <source><title>Asal</title></source><title type="xhtml"><div>Judul <b>satu</b></div></title>
        <link rel="enclosure" href="a.jpg"/><link href="satu"/><category term="Ekonomi"/>
        <updated>2020-05-04T10:00:00+07:00</updated><summary>Isi.</summary></entry></feed>""").items[0]
    assert (atom.url, atom.title, atom.teaser, atom.section) == (
        "https://b.example/blog/satu",
        "Judul satu",
        "Isi.",
        "Ekonomi",
    )
    assert atom.published_at == datetime(2020, 5, 4, 10, tzinfo=WIB)
    dated = item(more="<dc:date>2020-05-04T10:00+07:00</dc:date>")
    rdf = f'<rdf:RDF xmlns:rdf="urn:r" xmlns="urn:s">{dated}</rdf:RDF>'
    assert parse(rdf).items[0].published_at == atom.published_at


def test_a_sitemap_index_leads_to_a_news_sitemap_which_may_be_gzipped(client, portal):
    post = portal.add(publisher="tribun", feeds=["/bisnis/sitemap_news.xml"], section="bisnis")
    source = portal.source("tribun")
    (child,) = read_listing(client, source, portal.url + "/sitemap.xml").children
    packed = portal.serve("/a.xml.gz", gzip.compress(client.get(source, child).body), "application/gzip")
    for url in (child, packed):
        (found,) = read_listing(client, source, url).items
        assert (found.url, found.title, found.section) == (portal.link(post), post.title, "bisnis")
        assert found.published_at == found.modified_at == post.published_at


def test_a_sitemaps_translations_are_not_its_articles():
    other = '<xhtml:link rel="alternate" hreflang="en" href="/en/a"/>'
    assert parse(f"<urlset><url><loc>/a</loc>{other}</url></urlset>").items[0].url == f"{SITE}/a"


def test_more_entries_than_a_sitemap_may_hold_are_refused():
    assert cause_of(parse, feed("<item></item>" * 50_001)) == "too_large"


def test_a_gzipped_sitemap_is_capped_after_unpacking():
    assert cause_of(parse, gzip.compress(bytes(11_000_000), 1)) == "too_large"


@given(
    st.integers(0, 400),
    st.integers(0, 20),
    st.binary(max_size=8) | st.text('<>&;![]-/"?#x0CDAT').map(str.encode),
)
def test_any_damage_gives_clean_items_or_a_fetch_error(at, removed, inserted):
    data = feed(
        *(item(f"/{n}", more="<description><![CDATA[<p>Isi</p>]]></description>") for n in range(4))
    ).encode()
    try:
        items = parse(data[:at] + inserted + data[at + removed :]).items
    except FetchError as error:
        assert error.cause == "not_a_feed"
    else:
        assert all(i.url.startswith("http") and "\0" not in i.title + i.teaser for i in items)
