"""Summary methods side by side, over stored results."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Float, FromClause, cast, false, func, select

from ringkas.errors import InputError
from ringkas.evaluation.summaries import MEASURES
from storage.archive.references import ORIGINS
from storage.evaluation import omissions
from storage.evaluation.agreement import Agreement, agreements
from storage.evaluation.covering import covering
from storage.evaluation.groups import Tally, group_of
from storage.evaluation.lineup import Comparison, StoredMethod, compare_methods
from storage.filters import Filters
from storage.tables.articles import articles
from storage.tables.evaluation import (
    studies,
    study_answers,
    study_respondents,
    summary_scores,
    summary_traits,
)
from storage.tables.results import summaries

# Publishers' references do not count as judged, since every article may have one.
_JUDGED = articles.c.id.in_(select(summary_scores.c.article_id).where(summary_scores.c.origin != "publisher"))


@dataclass(frozen=True, slots=True)
class Scores:
    """One method's mean scores in one group, against one kind of reference."""

    references: str  # one of ORIGINS
    group: str | None
    method: str  # a `StoredMethod.label`
    shared: bool  # whether it covers only articles that all the compared methods have summarized
    articles: int
    picked_articles: int  # those with picked sentences, which precision, recall and F need
    scores: dict[str, float | None]  # by the keys of MEASURES


@dataclass(frozen=True, slots=True)
class Traits:
    """What one method's summaries of whole articles are like in one group. It needs no reference."""

    group: str | None
    method: str
    shared: bool
    articles: int
    words: float
    compression: float | None  # the summary's share of the article's words
    redundancy: float  # the share of its stems that an earlier sentence of it has used


@dataclass(frozen=True, slots=True)
class PooledStudy:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class SummaryReport:
    by: str
    methods: tuple[StoredMethod, ...] = ()  # empty if no article matches
    scores: tuple[Scores, ...] = ()
    traits: tuple[Traits, ...] = ()
    agreement: tuple[Agreement, ...] = ()
    cut_at: datetime | None = None  # with `newest`: before this, only articles that people judged count
    left_out: dict[str, tuple[str, ...]] = field(default_factory=dict)  # reasons, by origin and for "traits"
    studies: tuple[PooledStudy, ...] = ()  # those whose picks the respondents' references pool

    @property
    def unscored(self) -> dict[str, tuple[str, ...]]:
        """The reasons for each origin whose references were all left out, so that it has no table."""
        tables = {"traits", *(row.references for row in self.scores)}
        return {
            origin: reasons for origin, reasons in self.left_out.items() if reasons and origin not in tables
        }


def compare_summaries(
    connection: Connection,
    filters: Filters,
    *,
    by: str = "method",
    references: Sequence[str] = (),
    methods: Sequence[str] = (),
    without: Sequence[str] = (),
    shared: bool = True,
    newest: int | None = None,
) -> SummaryReport:
    """Compare `methods` (names or ids; default all but those in `without`) against each of `references`.

    Rows cover the articles that all the methods have summarized. If there are none, or with `shared` off,
    each method is scored on its own articles. `by` is one of `groups.GROUPS`. For `newest`, see `covering`.
    """
    if unknown := [origin for origin in references if origin not in ORIGINS]:
        raise InputError(
            "there are no {name!r} references; choose from {choices}",
            name=unknown[0],
            choices=", ".join(ORIGINS),
        )
    group = group_of(connection, by, filters.zone)
    conditions, cut_at = covering(connection, filters, newest, _JUDGED)
    comparison = compare_methods(connection, summary_traits, conditions, methods, without)
    if not comparison.compared:
        return SummaryReport(by)
    # A teaser's summary is the teaser, whatever the method.
    whole = comparison.narrowed(articles.c.content == "full")
    scores = _scores(connection, comparison, group, references or ORIGINS, shared)
    traits = _traits(connection, whole, group, shared)
    unshared = {row.references for row in scores if not row.shared}
    left_out = {
        origin: tuple(omissions.from_scores(connection, comparison, origin, origin not in unshared))
        for origin in references or ORIGINS
    }
    left_out["traits"] = tuple(omissions.from_traits(connection, comparison, any(r.shared for r in traits)))
    return SummaryReport(
        by,
        comparison.methods,
        scores,
        traits,
        agreements(connection, whole),
        cut_at,
        left_out,
        _pooled_studies(connection, comparison)
        if any(row.references == "respondent" for row in scores)
        else (),
    )


def _pooled_studies(connection: Connection, comparison: Comparison) -> tuple[PooledStudy, ...]:
    answered = select(study_respondents.c.study_id).select_from(
        study_respondents.join(study_answers).join(articles)
    )
    statement = select(*studies.c["id", "name"]).where(
        studies.c.id.in_(answered.where(*comparison.conditions))
    )
    return tuple(PooledStudy(*row) for row in connection.execute(statement.order_by(studies.c.id)))


def _scores(
    connection: Connection,
    comparison: Comparison,
    group: ColumnElement[Any],
    origins: Sequence[str],
    shared: bool,
) -> tuple[Scores, ...]:
    results = select(summary_scores).where(summary_scores.c.origin.in_(origins)).subquery()
    rows = _means(connection, comparison, group, shared, results, keys=["origin"], measures=list(MEASURES))
    return tuple(
        Scores(
            origin, row.part, comparison.compared[row.method_id].label, bool(row.shared), row.articles,
            row.measured, {measure: row._mapping[measure] for measure in MEASURES},
        )
        for origin in ORIGINS
        for row in _fairest([row for row in rows if row.origin == origin])
    )  # fmt: skip


def _traits(
    connection: Connection, comparison: Comparison, group: ColumnElement[Any], shared: bool
) -> tuple[Traits, ...]:
    words = cast(summaries.c.words, Float)
    compression = words / func.nullif(summaries.c.article_words, 0, type_=Float)
    results = select(summary_traits, words.label("words"), compression.label("compression")).join(summaries)
    measures = ["words", "compression", "redundancy"]
    rows = _means(connection, comparison, group, shared, results.subquery(), keys=[], measures=measures)
    return tuple(
        Traits(
            row.part, comparison.compared[row.method_id].label, bool(row.shared), row.articles,
            row.words, row.compression, row.redundancy,
        )
        for row in _fairest(rows)
    )  # fmt: skip


def _means(
    connection: Connection,
    comparison: Comparison,
    group: ColumnElement[Any],
    shared: bool,
    results: FromClause,
    *,
    keys: Sequence[str],
    measures: Sequence[str],
) -> list[Tally]:
    """Means by group, method and `keys`. Articles that all the methods share get rows of their own.

    `measured` counts the articles that have the first measure.
    """
    rows = comparison.with_results(results, group.label("part"))
    apart = shared or len(comparison.compared) == 1
    grouping = [*rows.c[("part", "method_id", *keys)], *([rows.c.shared] if apart else [])]
    statement = select(
        *grouping,
        *([] if apart else [false().label("shared")]),
        func.count().label("articles"),
        func.count(rows.c[measures[0]]).label("measured"),
        *(func.avg(rows.c[measure]).label(measure) for measure in measures),
    ).group_by(*grouping)
    return sorted(connection.execute(statement), key=lambda row: (row.part or "", row.method_id))


def _fairest(rows: list[Tally]) -> list[Tally]:
    """The rows of the shared articles, or all the rows if no article is shared."""
    return [row for row in rows if row.shared] or rows
