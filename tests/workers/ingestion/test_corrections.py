import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from interfaces.demo.markup import render_page
from storage.search.details import load_details
from storage.tables.results import summaries
from storage.tables.work import jobs
from tests.support.notices import NOTICES, with_body
from tests.support.portal import made_up_text, redirect, status
from workers.files.reading import read_records
from workers.health.report import report
from workers.imports.records import import_records

BEFORE, AFTER = (f"Banjir rendam Tanjung Lirih, {toll} rumah hanyut" for toll in ("tiga", "lima"))
PUBLISHED = format_datetime(datetime.now(UTC))


@pytest.fixture
def listed(pipeline, portal):
    """Polls a feed of these (title, path) pairs."""

    def poll(*items, source="antara", guid="", published=PUBLISHED, **settings):
        entries = "".join(
            f"<item><title>{title}</title><link>{portal.url}{path}</link>"
            f"<guid>{guid}</guid><pubDate>{published}</pubDate></item>"
            for title, path in items
        )
        feed = portal.serve("/feed", f"<rss><channel>{entries}</channel></rss>", "application/xml")
        return pipeline.poll([{"name": source, "feeds": [feed]}], **settings)

    return poll


def corrected(post):
    return replace(post, title=AFTER, paragraphs=tuple(made_up_text(7)))


def test_an_edited_headline_renews_the_article_and_its_results(pipeline, portal):
    post = portal.add()
    (before,) = pipeline.poll()
    portal.edit(post, title="Ralat: jembatan baru dibuka pekan depan", paragraphs=tuple(made_up_text(7)))

    (after,) = pipeline.poll()

    assert (after["id"], after["title"]) == (before["id"], "Ralat: jembatan baru dibuka pekan depan")
    assert "nomor 7 " in after["summary"]
    assert len(pipeline.rows(summaries)) == 1
    requests = portal.count()
    assert pipeline.poll() == [after]
    assert portal.count() == requests + 2  # robots.txt and the feed


def test_a_new_modification_time_in_a_sitemap_renews_the_article(pipeline, portal):
    post = portal.add(publisher="tribun", feeds=["/sitemap-news.xml"])
    source = {"name": "tribun", "sitemaps": [f"{portal.url}/sitemap-news.xml"]}
    pipeline.poll([source])
    portal.edit(post, paragraphs=tuple(made_up_text(7)))

    (after,) = pipeline.poll([source])

    assert "nomor 7 " in after["summary"]


def test_a_sitemap_that_stamps_everything_anew_has_nothing_fetched_again(pipeline, portal):
    posts = [portal.add(publisher="tribun", feeds=["/sitemap-news.xml"]) for _ in range(5)]
    source = {"name": "tribun", "sitemaps": [f"{portal.url}/sitemap-news.xml"]}
    for seconds in 1, 2:
        stamp = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=seconds)
        for post in posts:
            portal.edit(post, modified_at=stamp)
        pipeline.poll([source])

    assert [portal.count(post.path) for post in posts] == [1] * 5


def test_a_correction_that_is_refused_leaves_the_whole_article(pipeline, portal):
    post = portal.add()
    (before,) = pipeline.poll()
    edited = portal.edit(post, title="Judul yang sudah diubah redaksi")
    portal.fault(edited.path, status(403))

    (after,) = pipeline.poll()

    assert (after["content"], after["text"], after["summary"]) == ("full", before["text"], before["summary"])


@pytest.mark.parametrize(
    ("source", "first", "second", "guid"),
    [
        ("tribun", "/2027/01/02/tiga-rumah", "/2027/01/02/lima-rumah", ""),
        ("kabar", "/tiga-rumah", "/lima-rumah", "https://kabar.example/?p=555"),
        ("kabar", "/read/5551234/tiga-rumah", "/read/5551234/lima-rumah", ""),
    ],
    ids=["id in the page", "numbered guid", "number before the slug"],
)
def test_a_correction_under_a_new_address_renews_the_article(listed, portal, source, first, second, guid):
    post = portal.add(BEFORE, publisher="tribun", feeds=[])
    portal.serve(first, render_page(post))
    (before,) = listed((BEFORE, first), source=source, guid=guid)
    address = portal.serve(second, render_page(corrected(post)))

    (after,) = listed((AFTER, second), source=source, guid=guid)

    assert (after["id"], after["title"], after["url"]) == (before["id"], AFTER, address)
    assert "nomor 7 " in after["summary"]


@pytest.mark.parametrize("folder", ["/20270102", "/202701", "/2027/01/02", "/kanal/12"])
def test_a_day_or_a_section_before_the_slug_does_not_make_two_articles_one(listed, portal, folder):
    for number, title in enumerate([BEFORE, AFTER], 1):
        portal.serve(f"{folder}/kabar-{number}", render_page(portal.add(title, feeds=[])))

        assert len(listed((title, f"{folder}/kabar-{number}"), source="kabar")) == number


def test_a_correction_behind_a_new_redirect_renews_the_article(listed, portal):
    post = portal.add(BEFORE, feeds=[])
    for path, version in ("/go/aa", post), ("/go/bb", corrected(post)):
        portal.fault(path, redirect(portal.serve("/banjir", render_page(version))))

        assert [article["title"] for article in listed((version.title, path), source="kabar")] == [
            version.title
        ]


def test_an_article_that_returns_to_its_feed_with_a_new_headline_is_renewed(listed, portal):
    post, other = portal.add(BEFORE, feeds=[]), portal.add(feeds=[])
    listed((BEFORE, post.path))
    listed((other.title, other.path))

    assert AFTER in [article["title"] for article in listed((AFTER, portal.edit(post, title=AFTER).path))]


@pytest.mark.parametrize("shown", [BEFORE, BEFORE.upper(), BEFORE[:30] + "...", ""])
def test_an_article_that_returns_with_the_same_headline_is_not_fetched_again(listed, portal, shown):
    post, other = portal.add(BEFORE, feeds=[]), portal.add(feeds=[])
    for item in (BEFORE, post.path), (other.title, other.path), (shown, post.path):
        listed(item)

    assert portal.count(post.path) == 1


@pytest.mark.parametrize("catches_up", [True, False])
def test_a_page_that_lags_behind_its_feed_is_read_once_more(pipeline, listed, portal, catches_up):
    post = portal.add(BEFORE, feeds=[])
    listed((BEFORE, post.path))
    listed((AFTER, post.path))
    if catches_up:
        portal.serve(post.path, render_page(corrected(post)))

    assert not pipeline.problems()
    pipeline.wait(hours=1)

    assert [article["title"] for article in pipeline.articles()] == [AFTER if catches_up else BEFORE]
    assert portal.count(post.path) == 3
    assert [job.kind for job in pipeline.rows(jobs)] == ["poll"]


@pytest.mark.parametrize(
    ("row", "fetched"),
    [
        ({"title": AFTER, "text": "Banjir merendam desa.", "content": "teaser"}, True),
        ({"title": BEFORE, "text": "Banjir merendam desa."}, True),
        ({"title": AFTER, "text": "Banjir merendam desa."}, False),
        ({"text": "Banjir merendam desa."}, False),
    ],
    ids=["teaser", "old headline", "same headline", "no headline"],
)
def test_a_feed_completes_and_corrects_an_imported_article(pipeline, listed, portal, tmp_path, row, fetched):
    post = portal.add(AFTER, feeds=[])
    listed()
    (tmp_path / "arsip.jsonl").write_text(json.dumps(row | {"url": portal.link(post)}))
    list(import_records(pipeline.context, read_records(tmp_path / "arsip.jsonl")))

    (article,) = listed((AFTER, post.path))

    assert article["text"] == ("\n\n".join(post.paragraphs) if fetched else row["text"])


def failures(pipeline):
    return {one.cause: one.parked for one in report(pipeline.context).failures}


def details(pipeline, article):
    with pipeline.context.database.read() as connection:
        return load_details(connection, article["id"])


def test_no_notice_or_fragment_replaces_a_stored_text(pipeline, listed, portal):
    lines = made_up_text(7)
    bodies = [*NOTICES.values(), lines[:2], lines[:4] + NOTICES["cookies"], lines[:1] + NOTICES["error"]]
    bodies += [
        lines[:1] + NOTICES["maintenance"],
        [*lines[:4], "Sisanya hanya tersedia bagi anggota Kabar Plus."],
    ]
    posts = [portal.add(text=lines, feeds=[]) for _ in bodies]
    before = listed(*((post.title, post.path) for post in posts))
    for post, body in zip(posts, bodies, strict=True):
        portal.serve(post.path, with_body(post, body))

    after = listed(*((f"Ralat: {post.title}", post.path) for post in posts))

    assert [(one["content"], one["text"]) for one in after] == [("full", one["text"]) for one in before]
    assert sum(failures(pipeline).values()) == len(bodies)


def test_a_notice_that_shares_a_word_with_a_short_headline_replaces_nothing(listed, portal):
    post = portal.add(title="Jembatan Mulai Dibuka", text=made_up_text(7), feeds=[])
    (before,) = listed((post.title, post.path))
    portal.serve(
        post.path, with_body(post, ["Jadilah anggota dan dapatkan akses penuh mulai Rp1.000 per hari."])
    )

    assert listed((f"{post.title}!", post.path))[0]["text"] == before["text"]


def test_a_rewritten_page_replaces_the_text_only_under_its_feeds_headline(listed, portal):
    post = portal.add(feeds=[])
    (before,) = listed((post.title, post.path))
    title, text = "Pemeliharaan server dan sistem keamanan", NOTICES["maintenance"]
    portal.serve(post.path, with_body(replace(post, title=title), text))

    assert listed((f"Ralat: {post.title}", post.path))[0]["text"] == before["text"]
    assert listed((title, post.path))[0]["text"] == "\n\n".join(text)


def test_a_correction_may_apologise_to_the_reader(pipeline, portal):
    post = portal.add(BEFORE, made_up_text(7))
    pipeline.poll()
    note = (
        "Catatan redaksi: angka dalam berita ini telah diralat. Kami mohon maaf atas kekeliruan yang terjadi."
    )
    portal.edit(
        post, title=AFTER, paragraphs=(*(one.replace("Rp9", "Rp19") for one in post.paragraphs), note)
    )

    assert "Rp19" in pipeline.poll()[0]["text"]


def test_a_preview_is_kept_as_a_marked_teaser_and_counted(pipeline, portal):
    post = portal.add()
    portal.serve(post.path, with_body(post, [post.paragraphs[0], *NOTICES["paywall"]]))

    (article,) = pipeline.poll()

    assert (article["content"], article["teaser_reason"]) == ("teaser", "paywall")
    assert failures(pipeline) == {"paywall": 1}


def test_a_correction_keeps_what_it_replaced(pipeline, portal):
    post = portal.add(BEFORE, made_up_text(7))
    (first,) = pipeline.poll()
    assert details(pipeline, first).versions == ()
    portal.edit(post, title=AFTER, paragraphs=tuple(line.replace("Rp9", "Rp19") for line in post.paragraphs))

    (version,) = details(pipeline, pipeline.poll()[0]).versions

    assert (version.title, version.text) == (BEFORE, first["text"])
    changes = [edit for edits in (version.title_changes, *version.text_changes) for edit in edits]
    assert [(edit.kind, edit.text.strip()) for edit in changes if edit.kind != "kept"] == [
        ("removed", "tiga"),
        ("added", "lima"),
        ("removed", "Rp9"),
        ("added", "Rp19"),
    ]


def test_only_a_changed_text_loses_the_results_of_other_methods(pipeline, portal):
    post = portal.add(BEFORE)
    pipeline.poll(analysis={"method": "cosine"})
    portal.edit(post, title=AFTER)
    pipeline.poll()
    assert len(pipeline.rows(summaries)) == 2
    portal.edit(post, title=BEFORE, paragraphs=tuple(made_up_text(7)))
    pipeline.poll()
    assert len(pipeline.rows(summaries)) == 1


@pytest.mark.parametrize("page_is_dated", [True, False])
def test_each_days_text_at_one_address_is_an_article(pipeline, listed, portal, page_is_dated):
    title, days = (
        "Kabar jembatan hari ini",
        [datetime.now(UTC).replace(microsecond=0) - timedelta(days=n) for n in (3, 2, 1)],
    )
    for number, day in enumerate(days):
        page = render_page(portal.add(title, made_up_text(number), feeds=[], published_at=day))
        plain = f"<h1>{title}</h1><p>{'<p>'.join(made_up_text(number))}"
        portal.serve("/harian", page if page_is_dated else plain)
        stored = listed((title, "/harian"), source="kabar", published=format_datetime(day))

    stored.sort(key=lambda article: article["id"])
    assert [article["text"] for article in stored] == ["\n\n".join(made_up_text(n)) for n in range(3)]
    assert [article["published_at"] for article in stored] == days
    assert all(article["summary"] for article in stored)


def test_a_mended_typo_under_a_new_date_is_still_one_article(pipeline, portal):
    post = portal.add(published_at=datetime.now(UTC) - timedelta(days=1))
    pipeline.poll()
    mended = tuple(line.replace("sewaan", "sewa") for line in post.paragraphs)
    portal.edit(post, paragraphs=mended, published_at=datetime.now(UTC))

    assert [article["text"] for article in pipeline.poll()] == ["\n\n".join(mended)]
