from datetime import timedelta

import pytest

from ringkas.errors import NotFoundError
from storage.filters import Filters
from storage.stories import reading
from storage.stories.reading import load_story, top_stories
from storage.stories.summaries import summarize_stories
from storage.stories.trends import rising_terms
from tests.support.events import FERRY, HARVEST, MUSEUM, NOON, REPRINT
from tests.support.store import add_articles

DAY = Filters(since="2026-03-10", until="2026-03-10")


def test_stories_rank_by_sources_before_articles_and_count_only_what_matches(context):
    add_articles(context, *[HARVEST] * 9, *MUSEUM, *FERRY)
    with context.database.read() as connection:
        ranked = top_stories(connection, DAY)
        assert [(len(story.sources), story.articles) for story in ranked] == [(3, 3), (2, 2), (1, 9)]
        assert top_stories(connection, DAY, 1, offset=1) == ranked[1:2]
        (story,) = top_stories(connection, Filters(query="KNKT"))
        assert (story.id, story.headline, story.articles) == (ranked[0].id, FERRY[2]["title"], 1)
        assert top_stories(connection, Filters(since="2026-03-11")) == []


def test_a_story_has_a_timeline_in_which_the_later_copy_is_the_reprint(context):
    (copy,) = add_articles(context, REPRINT)
    first, second, last = add_articles(context, *FERRY)
    with context.database.read() as connection:
        story = load_story(connection, copy)
        summary = summarize_stories(connection, [story])[copy]
    marked = [(report.id, report.reprint_of) for report in story.timeline]
    assert marked == [(first, None), (second, None), (copy, first), (last, None)]
    assert (story.first_at, story.last_at) == (NOON, FERRY[2]["published_at"])
    assert story.sources == {"antara": 1, "detik": 1, "kompas": 1, "tribun": 1}
    texts = {one["source"]: one["text"] for one in FERRY}
    links = {report.id: report.url for report in story.timeline}
    assert summary and all(
        one.text in texts[one.source] and one.url == links[one.article_id] for one in summary
    )


def test_a_huge_story_lists_its_latest_reports_and_counts_all(context, monkeypatch):
    monkeypatch.setattr(reading, "MOST_REPORTS", 2)
    add_articles(context, *FERRY)
    with context.database.read() as connection:
        story = load_story(connection, 1)
    assert ([report.id for report in story.timeline], story.articles, story.first_at) == ([2, 3], 3, NOON)


@pytest.mark.parametrize("story_id", [2, -1, 10**30])
def test_an_unknown_story_is_not_found(context, story_id):
    add_articles(context, *MUSEUM)
    with context.database.read() as connection, pytest.raises(NotFoundError):
        load_story(connection, story_id)


def test_terms_rise_against_the_week_before(context):
    add_articles(context, *FERRY * 3, HARVEST)
    with context.database.read() as connection:
        assert rising_terms(connection, DAY) == []
    add_articles(context, *[HARVEST | {"published_at": NOON - timedelta(days=3)}] * 30)
    with context.database.read() as connection:
        assert [(one.term, one.articles) for one in rising_terms(connection, DAY)] == [("Camar Lestari", 9)]
