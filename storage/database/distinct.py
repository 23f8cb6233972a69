"""The different values of an indexed column."""

from sqlalchemy import CTE, ColumnElement, func, select


def distinct_values(column: ColumnElement[str]) -> CTE:
    """A loose index scan: one lookup for each distinct `value`, where DISTINCT would read the whole index.

    The last row is null.
    """
    seen = select(func.min(column).label("value")).cte("seen", recursive=True)
    following = select(func.min(column)).where(column > seen.c.value).scalar_subquery()
    return seen.union_all(select(following).where(seen.c.value.is_not(None)))
