"""Collapses the hits of each story into its newest one."""

from collections.abc import Iterator
from itertools import islice

from sqlalchemy import func, select

from storage.search.paging import Position
from storage.search.selection import ArticleSelection
from storage.tables.articles import articles
from storage.tables.search import entries

_WITH_ARTICLES = entries.join(articles)


def fold_stories(
    selection: ArticleSelection, places: Iterator[Position], size: int
) -> Iterator[tuple[Position, int]]:
    """The newest match of each story, and those in no story, each with the number of hits that it hides."""
    stories: dict[int, tuple[int, int]] = {}
    while batch := list(islice(places, size)):
        in_stories = select(entries.c.key, articles.c.story_id).select_from(_WITH_ARTICLES)
        rows = selection.connection.execute(in_stories.where(entries.c.key.in_([p.key for p in batch])))
        story_of = {key: story for key, story in rows if story is not None}
        if unseen := set(story_of.values()) - stories.keys():
            stories |= _matches_in(selection, unseen, batch[0].newest)
        for place in batch:
            newest, matches = stories.get(story_of.get(place.key, -1), (place.key, 1))
            if newest == place.key:
                yield place, matches - 1


def _matches_in(selection: ArticleSelection, stories: set[int], newest: int) -> dict[int, tuple[int, int]]:
    """Each story's newest match and number of matches, leaving out what came after the first page."""
    key = entries.c.key
    kept = [key <= newest, *selection.within(key), *selection.conditions]
    if selection.query:
        kept.append(selection.index.contains(selection.query, key))
    # FILTER and not WHERE, so that the planner starts from the stories and not from a filter's index.
    statement = (
        select(articles.c.story_id, func.max(key).filter(*kept), func.count().filter(*kept))
        .select_from(_WITH_ARTICLES)
        .where(articles.c.story_id.in_(stories))
        .group_by(articles.c.story_id)
    )
    return {story: (key, size) for story, key, size in selection.connection.execute(statement)}
