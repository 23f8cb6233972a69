"""What a table of summary scores leaves out, and why."""

from collections import Counter
from collections.abc import Iterator, Mapping

from sqlalchemy import CTE, Connection, case, func, or_, select

from ringkas.messages import Message, counted
from storage.evaluation.lineup import Comparison
from storage.tables.articles import articles, reference_summaries

_ByMethods = Mapping[int | None, int]  # counts of articles, by the bitmask of the methods that have them


def from_scores(connection: Connection, comparison: Comparison, origin: str, shared: bool) -> Iterator[str]:
    """Of the matching articles that have references of this origin. `shared` is that of the table's rows."""
    usable = or_(reference_summaries.c.text.is_not(None), reference_summaries.c.picks.is_not(None))
    referenced = select(reference_summaries.c.article_id).filter_by(origin=origin)
    own = comparison.narrowed(articles.c.id.in_(referenced))
    scorable = case((articles.c.id.in_(referenced.where(usable)), 1), else_=0)
    by_methods, outdated = _count(connection, own.covered(scorable.label("eligible")))
    if shared:
        yield from _not_shared(comparison, by_methods)
    if outdated:
        yield Message(
            "Left out: {articles} whose picked sentences were corrected later.", articles=counted(outdated)
        )


def from_traits(connection: Connection, comparison: Comparison, shared: bool) -> Iterator[str]:
    """Of all the matching articles."""
    whole = case((articles.c.content == "full", 1), else_=0)
    by_methods, teasers = _count(connection, comparison.covered(whole.label("eligible")))
    if shared:
        yield from _not_shared(comparison, by_methods)
    if teasers:
        yield Message("Left out: {articles} of which only a teaser is stored.", articles=counted(teasers))


def _count(connection: Connection, covered: CTE) -> tuple[_ByMethods, int]:
    """The eligible articles by their methods, and the number of the others."""
    keys = covered.c["eligible", "methods"]
    rows = connection.execute(select(*keys, func.count().label("articles")).group_by(*keys)).all()
    by_methods = {row.methods: row.articles for row in rows if row.eligible}
    return by_methods, sum(row.articles for row in rows if not row.eligible)


def _not_shared(comparison: Comparison, by_methods: _ByMethods) -> Iterator[str]:
    total, lacking = 0, Counter[str]()
    for methods, count in by_methods.items():
        if missing := comparison.missing_from(methods or 0):
            total += count
            lacking.update({method.label: count for method in missing})
    if total:
        yield Message(
            "Left out: {articles} that not every method has summarized. Missing: {methods}. "
            "Leave those methods out, or run them on these articles.",
            articles=counted(total),
            methods="; ".join(f"{label} ({count})" for label, count in lacking.most_common()),
        )
