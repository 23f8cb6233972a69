"""Affairs and timelines. All reports here are fiction."""

from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import delete, select, update

from ringkas.errors import NotFoundError
from storage.filters import Filters
from storage.stories import affairs, timeline
from storage.stories.affairs import top_affairs
from storage.stories.reading import top_stories
from storage.tables.names import article_names
from storage.tables.stories import story_outlines
from tests.support.events import BORDER, FERRY, HARVEST, MUSEUM, NOON
from tests.support.store import add_articles
from workers.actions.stories import make_timeline, show_affair

DAY = Filters(since="2026-03-10", until="2026-03-10")


def test_many_small_stories_of_one_affair_outrank_a_larger_story(context):
    add_articles(context, *BORDER, *FERRY, *MUSEUM, HARVEST)
    with context.database.read() as connection:
        assert "Camar Lestari" in top_stories(connection, DAY)[0].headline
        ranking = top_affairs(connection, DAY)
        assert top_affairs(connection, DAY, 2, offset=1) == replace(ranking, affairs=ranking.affairs[1:3])
    assert [(one.articles, len(one.stories)) for one in ranking.affairs] == [(4, 4), (3, 1), (2, 1), (1, 1)]
    assert ranking.total == 4
    assert set(ranking.affairs[0].names) == {"Valdoria", "Karmenia"}


def test_stories_past_the_limit_are_listed_unlinked(context, monkeypatch):
    monkeypatch.setattr(affairs, "MOST_LINKED", 1)
    add_articles(context, *BORDER, *FERRY)
    with context.database.read() as connection:
        assert [one.articles for one in top_affairs(connection, DAY).affairs] == [3, 1, 1, 1, 1]


def test_any_of_its_stories_finds_an_affair_and_its_timeline_reaches_back(context):
    early, *today = add_articles(context, *BORDER)
    add_articles(context, *FERRY, HARVEST | {"published_at": NOON - timedelta(days=2)})
    found = show_affair(context, today[-1], 3, DAY)
    assert found == show_affair(context, today[0], 3, DAY)
    assert [(str(day.day), day.articles) for day in found.timeline.days] == [
        ("2026-03-10", 4),
        ("2026-03-08", 1),
    ]
    assert [len(day.developments) for day in found.timeline.days] == [2, 1]
    assert {story.id for story in found.timeline.new} == set(today)
    assert show_affair(context, early, 3, Filters()).affair.id == early
    with pytest.raises(NotFoundError):
        show_affair(context, early, 3, DAY)


def test_a_story_that_began_earlier_is_a_development_but_is_not_new(context, monkeypatch):
    add_articles(context, FERRY[0] | {"published_at": NOON - timedelta(days=1)}, *FERRY[1:], *MUSEUM)
    found, _ = make_timeline(context, Filters(until="2026-03-10"))
    assert [[one.story.articles for one in day.developments] for day in found.days] == [[2, 2], [1]]
    assert (found.new_total, "Lembayung" in found.new[0].headline, found.cut) == (1, True, False)
    assert make_timeline(context, Filters(query="keris"))[0].days[0].articles == 2
    monkeypatch.setattr(timeline, "MOST_DAYS", 1)
    cut, _ = make_timeline(context, Filters())
    assert (len(cut.days), cut.cut) == (1, True)


def test_a_story_stored_without_names_takes_new_reports_and_is_ranked(context):
    (first,) = add_articles(context, FERRY[0])
    with context.database.write() as connection:
        outline = connection.scalar(select(story_outlines.c.outline))
        as_released = outline[:7]
        connection.execute(update(story_outlines).values(outline=as_released))
        connection.execute(delete(article_names))
    add_articles(context, *FERRY[1:])
    with context.database.read() as connection:
        assert [(one.id, one.articles) for one in top_affairs(connection, DAY).affairs] == [(first, 3)]
