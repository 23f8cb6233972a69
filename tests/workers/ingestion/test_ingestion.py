from datetime import UTC, datetime, timedelta, timezone

from interfaces.demo.markup import render_page
from storage.archive.articles import set_label
from storage.tables.articles import reference_summaries
from storage.tables.results import chosen_sentences, classifications, methods, summaries
from storage.tables.work import jobs
from tests.support.portal import made_up_text, redirect, status


def rss(*items):
    entries = "".join(f"<item><title>{title}</title><link>{link}</link></item>" for title, link in items)
    return f'<rss version="2.0"><channel>{entries}</channel></rss>'


def test_an_article_goes_from_feed_to_scored_summary_and_topic(pipeline, portal):
    published = datetime.now(timezone(timedelta(hours=7))).replace(microsecond=0) - timedelta(hours=1)
    post = portal.add(published_at=published, tags=("jembatan",), section="ekonomi")

    (article,) = pipeline.poll()

    assert (article["title"], article["url"], article["content"]) == (post.title, portal.link(post), "full")
    assert article["text"] == "\n\n".join(post.paragraphs)
    assert article["published_at"] == published
    assert article["published_at"].utcoffset() == timedelta(hours=7)
    sentences = sorted(pipeline.rows(chosen_sentences), key=lambda row: row.position)
    assert sorted(row.rank for row in sentences) == [1, 2, 3]
    assert " ".join(row.text for row in sentences) == article["summary"]
    assert abs(sum(pipeline.rows(classifications)[0].probabilities.values()) - 1) < 1e-3
    (method,) = pipeline.rows(methods, task="summary")
    assert method.name == "learned"
    assert '"lambda": 0.85' in method.parameters
    assert [job.kind for job in pipeline.rows(jobs)] == ["poll"]


def test_a_second_poll_is_conditional_and_fetches_nothing(pipeline, portal):
    post = portal.add()
    first = pipeline.poll()

    assert pipeline.poll() == first
    assert portal.count(post.path) == 1
    assert "If-None-Match" in portal.last_headers


def test_an_article_in_two_feeds_and_a_sitemap_is_stored_once(pipeline, portal):
    post = portal.add(publisher="tribun", feeds=["/rss", "/rss/bisnis", "/bisnis/sitemap-news.xml"])
    source = {"name": "tribun", "feeds": portal.feeds("tribun")}
    mapped = {"name": "peta", "publisher": "tribun", "sitemaps": [f"{portal.url}/sitemap.xml"]}

    assert len(pipeline.poll([source, mapped])) == 1
    assert portal.count("/bisnis/sitemap-news.xml") == 1
    assert portal.count(post.path) == 1


def test_two_addresses_that_the_page_proves_the_same_are_one_article(pipeline, portal):
    post = portal.add(publisher="tribun", feeds=[])
    dated = portal.serve("/nasional/2026/08/12/jembatan-selesai-diperbaiki", render_page(post))
    feed = portal.serve("/feed", rss((post.title, dated), (post.title, portal.link(post))), "application/xml")

    (article,) = pipeline.poll([{"name": "tribun", "feeds": [feed]}])

    assert article["content"] == "full"
    assert [job.kind for job in pipeline.rows(jobs)] == ["poll"]


def test_distinct_articles_with_the_same_words_stay_distinct(pipeline, portal):
    for _ in range(2):
        portal.add("Jembatan dibuka", made_up_text(1))

    assert len(pipeline.poll()) == 2


def test_a_video_keeps_its_teaser_and_is_not_fetched(pipeline, portal):
    post = portal.add(video=True)

    (article,) = pipeline.poll()

    assert (article["content"], article["teaser_reason"], article["title"]) == ("teaser", "media", post.title)
    assert article["summary"] and article["topic"]
    assert portal.count(post.path) == 0


def test_a_headline_that_announces_a_video_is_media_only_without_an_article_under_it(pipeline, portal):
    portal.add("VIDEO: Jembatan Tanjung Lirih dibuka")
    portal.add("VIDEO: Pasar malam Tanjung Lirih", "Suasana pasar malam di Tanjung Lirih pada akhir pekan.")

    found = {article["title"][7:12]: article["teaser_reason"] for article in pipeline.poll()}

    assert found == {"Jemba": None, "Pasar": "media"}


def test_a_refused_page_is_kept_as_a_teaser_until_the_settings_change(pipeline, portal):
    post = portal.add()
    portal.fault(post.path, status(403), times=1)
    source = {"name": "antara", "feeds": portal.feeds()}

    (teaser,) = pipeline.poll([source])
    pipeline.wait(days=30)
    assert pipeline.poll([source]) == [teaser]
    assert (teaser["content"], teaser["teaser_reason"], portal.count(post.path)) == ("teaser", "refused", 1)
    assert "permission" in pipeline.problems()["blocked"].remedy

    (whole,) = pipeline.poll([source | {"user_agent": "AgreedBot/1.0"}])
    assert (whole["id"], whole["content"], whole["teaser_reason"]) == (teaser["id"], "full", None)
    assert [row.text for row in pipeline.rows(summaries)] == [whole["summary"]] != [teaser["summary"]]
    assert not pipeline.problems()


def test_a_page_that_robots_txt_forbids_is_never_asked_for(pipeline, portal):
    portal.robots = "User-agent: *\nDisallow: /berita/\n"
    post = portal.add()

    (article,) = pipeline.poll()

    assert (article["content"], article["teaser_reason"], portal.count(post.path)) == ("teaser", "robots", 0)


def test_a_refused_item_with_only_a_headline_is_still_classified(pipeline, portal):
    post = portal.add("Timnas menang dua gol di laga kandang", feeds=[])
    portal.fault(post.path, status(403))
    feed = portal.serve("/feed", rss((post.title, portal.link(post))), "application/xml")

    (article,) = pipeline.poll([{"name": "antara", "feeds": [feed]}])

    assert (article["content"], article["summary"], article["topic"]) == ("teaser", post.title, "olahraga")


def test_the_publishers_own_summary_becomes_a_reference(pipeline, portal):
    portal.add(publisher="tribun", summary=("Jembatan kembali dibuka untuk truk.",))

    (article,) = pipeline.poll()

    assert [row.origin for row in pipeline.rows(reference_summaries)] == ["publisher"]
    assert article["references"] == ["Jembatan kembali dibuka untuk truk."]


def test_fresh_news_is_fetched_before_an_old_backlog(pipeline, portal):
    old = portal.add(published_at=datetime.now(UTC) - timedelta(days=2))
    fresh = portal.add()
    older = portal.add(published_at=datetime.now(UTC) - timedelta(days=3))

    pipeline.poll()

    assert portal.times(fresh.path) < min(portal.times(old.path), portal.times(older.path))


def test_a_source_that_leaves_the_settings_is_no_longer_polled(pipeline, portal):
    portal.add()
    articles = pipeline.poll()

    assert pipeline.poll([]) == articles
    assert pipeline.rows(jobs) == []


def test_a_redirect_to_the_next_days_notice_neither_merges_nor_overwrites(pipeline, portal):
    monday = portal.add("Harga emas Antam hari Senin naik Rp5.000 per gram")
    (stored,) = pipeline.poll()
    tuesday = portal.add("Harga emas Antam hari Selasa turun Rp2.000 per gram")
    wednesday = portal.add("Harga emas Antam hari Rabu naik Rp1.000 per gram")
    for withdrawn in portal.edit(monday, title=f"{monday.title} lagi"), tuesday:
        portal.fault(withdrawn.path, redirect(wednesday.path))

    first, *others = pipeline.poll()

    assert first["text"] == stored["text"]
    assert sorted(article["content"] for article in others) == ["full", "teaser"]


def test_a_label_outlives_the_merging_of_its_teaser(pipeline, portal):
    post, path = portal.add(publisher="tribun", feeds=[]), "/nasional/2026/08/12/jembatan-selesai-diperbaiki"
    portal.fault(path, status(404))
    feed = portal.serve("/feed", rss((post.title, portal.url + path), (post.title, portal.link(post))))
    teaser, _ = pipeline.poll([{"name": "tribun", "feeds": [feed]}])
    with pipeline.context.database.write() as connection:
        set_label(connection, teaser["id"], "ekonomi")

    portal.serve(path, render_page(post))
    pipeline.wait(hours=1)

    assert [article["label"] for article in pipeline.articles()] == ["ekonomi"]


def test_giving_a_source_a_publishers_rules_or_taking_them_away_doubles_nothing(pipeline, portal):
    plain = {"name": "kabar", "feeds": [f"{portal.url}/rss/terkini.xml"]}
    for number, source in enumerate([plain, plain | {"publisher": "antara"}, plain], 1):
        portal.add()

        assert len(pipeline.poll([source])) == number
