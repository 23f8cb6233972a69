import json
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pydantic import ValidationError
from selectolax.lexbor import LexborHTMLParser

from storage.database.connection import now
from storage.filters import Filters
from storage.queue import runs
from storage.queue.jobs import Kind
from storage.stories.affairs import Affair
from storage.stories.reading import Story, StoryArticle
from storage.stories.summaries import StorySentence
from tests.support.events import FERRY, HARVEST, MUSEUM, NOON
from tests.support.store import add_articles, drain
from workers.runs.starting import start_scheduled
from workers.settings.jobs import ScheduledDigest
from workers.stories.digests import Digest, DigestEntry, build_digest
from workers.stories.rendering import render
from workers.stories.wording import period

MARKUP = ["<script>", "</a>", "](", "[a](https://b.example)", "![", "*", "_", "`", "\\", "&amp;", "# ", "1. "]
MARKUP += ["- ", "---", "\n\n", "|", "~~", "<https://c.example>", "> ", " ", '"', "kata", ")", "+ ", "="]


def page(text, url, format):
    report = StoryArticle(1, text, url, text, None, NOON, "full", None)
    story = Story(1, text, report, text, {text: 1}, 1, NOON, NOON, (report,))
    affair = Affair(1, text, (text,), text, {text: 1}, 1, NOON, NOON, (story,) * 5)
    entry = DigestEntry(affair, (StorySentence(text, 1, text, url),))
    written = render(Digest(text, NOON, NOON, Filters(query=text), 1, 1, 1, (entry,), ()), format)
    return LexborHTMLParser(
        MarkdownIt("js-default", {"html": True}).render(written) if format == "markdown" else written
    )


@pytest.mark.parametrize("format", ["markdown", "html"])
@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=5).map("".join).filter(str.strip))
def test_portal_text_stays_text(format, text):
    url = "https://kabar.example/a"
    plain, hostile = page("kata", url, format), page(text, url, format)
    assert [node.tag for node in hostile.css("*")] == [node.tag for node in plain.css("*")]
    assert hostile.css_first("h2 a").text() == " ".join(text.split())


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_only_web_addresses_are_links(format):
    for url in None, "javascript:alert(1)", "data:text/html,a", "//kabar.example", "file:///etc/hosts":
        assert page("kata", url, format).css("a") == []
    links = page("kata", 'https://kabar.example/a b)"<?c=1&d=%20', format).css("a")
    assert {link.attributes["href"] for link in links} == {"https://kabar.example/a%20b%29%22%3C?c=1&d=%20"}


@pytest.mark.parametrize(
    ("start", "end", "words"),
    [
        (-12, 12, "Tue 10 Mar 2026"),
        (-12, 36, "Tue 10 Mar 2026 to Wed 11 Mar 2026"),
        (0, 5, "Tue 10 Mar 2026 12:00 to 17:00 WIB"),
        (0, 24, "Tue 10 Mar 2026 12:00 to Wed 11 Mar 2026 12:00 WIB"),
    ],
)
def test_a_period_is_worded_briefly(start, end, words):
    assert period(NOON + timedelta(hours=start), NOON + timedelta(hours=end)) == words


def test_a_digest_is_of_the_last_24_hours_and_leaves_out_the_future(context):
    add_articles(context, *FERRY, *MUSEUM, HARVEST | {"published_at": NOON + timedelta(days=400)})
    with context.database.read() as connection:
        digest = build_digest(connection, Filters(), moment=NOON + timedelta(hours=24.5), limit=1)
    assert (digest.articles, digest.stories, digest.sources) == (4, 2, 3)
    assert [entry.story.articles for entry in digest.entries] == [2]
    assert "No articles" in render(replace(digest, entries=()), "html")


def test_spellings_of_one_source_count_once(context):
    spellings = "Warta Pagi", "warta-pagi", "WARTA PAGI"
    add_articles(context, *(one | {"source": name} for one, name in zip(FERRY, spellings, strict=False)))
    add_articles(context, *(one | {"source": name} for one, name in zip(MUSEUM, "ab", strict=True)))
    with context.database.read() as connection:
        digest = build_digest(connection, Filters(since="2026-03-10", until="2026-03-10"))
    assert digest.sources == 3
    assert [len(entry.affair.sources) for entry in digest.entries] == [2, 1]


def test_an_event_that_is_in_two_stories_gets_one_entry(context):
    # Too far apart to be one story when they arrive. The report that then comes between cannot merge them.
    for hours in 0, 0, 96, 96, 48:
        add_articles(context, FERRY[0] | {"published_at": NOON + timedelta(hours=hours)})
    add_articles(context, HARVEST)
    with context.database.read() as connection:
        digest = build_digest(connection, Filters(since="2026-03-10"))
    assert (digest.stories, [len(entry.related) for entry in digest.entries]) == (3, [1, 0])
    assert f"Also: {FERRY[0]['title']}" in render(digest, "text")


def test_a_scheduled_digest_is_written_under_its_date(context, tmp_path):
    add_articles(context, *(one | {"published_at": now() - timedelta(hours=1)} for one in [*FERRY, HARVEST]))
    schedule = ScheduledDigest.model_validate(
        {"name": "pagi", "cron": "0 6 * * *", "job": "digest", "path": tmp_path / "%Y.json"}
        | {"title": "Pagi", "filters": {"query": "feri"}}
    )
    with context.database.write() as connection:
        run_id = start_scheduled(connection, context.settings, schedule, "UTC")
    drain(context, Kind.RUN)
    path = tmp_path / f"{now().year}.json"
    digest = json.loads(path.read_text())
    assert (digest["title"], [story["articles"] for story in digest["stories"]]) == ("Pagi", [3])
    with context.database.read() as connection:
        assert runs.load(connection, run_id).outcome == f"1 story written to {path}"


@pytest.mark.parametrize(
    ("given", "told"), [({}, "a path, destinations"), ({"path": "a.pdf"}, "end the name in")]
)
def test_a_schedule_that_could_not_work_is_refused(given, told):
    with pytest.raises(ValidationError, match=told):
        ScheduledDigest.model_validate({"name": "pagi", "cron": "0 6 * * *", "job": "digest"} | given)
