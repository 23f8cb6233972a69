"""Which articles an evaluation covers: all that match, or only the newest, for speed."""

from datetime import datetime

from sqlalchemy import ColumnElement, Connection, select, union_all

from storage.filters import Filters
from storage.search.conditions import Conditions, matching
from storage.search.selection import ArticleSelection, all_matching
from storage.tables.articles import articles
from storage.tables.search import LAST_KEY, moment_of


def covering(
    connection: Connection, filters: Filters, newest: int | None, judged: ColumnElement[bool]
) -> tuple[Conditions, datetime | None]:
    """Conditions on `articles`, and the date at which older matches are cut off (None if none is).

    With `newest`, only so many matches are covered, plus the older ones that are `judged`: those with a
    person's label or reference, which are few.
    """
    if newest:
        selection = ArticleSelection.of(connection, filters)
        if len(keys := selection.newest(newest + 1)) > newest:
            first = keys[newest - 1]
            recent = selection.between(first, LAST_KEY).column("article_id")
            older = select(articles.c.id).where(judged, *matching(connection, filters)).correlate(None)
            return [articles.c.id.in_(union_all(recent, older))], moment_of(first)
    return all_matching(connection, filters), None
