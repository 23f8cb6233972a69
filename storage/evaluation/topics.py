"""Stored topics against people's labels and publishers' sections, and how they drift."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, func, select

from ringkas.errors import InputError
from ringkas.evaluation.topics import TopicScores, score_topics
from ringkas.topics.options import OTHER
from storage.evaluation.covering import covering
from storage.evaluation.groups import Tally, group_of
from storage.evaluation.lineup import Comparison, StoredMethod, compare_methods
from storage.evaluation.sections import TopicNames, load_sections
from storage.filters import Filters
from storage.tables.articles import articles
from storage.tables.results import classifications

TRUTHS = ("labels", "sections")

_Truth = Callable[[int, Tally], str | None]  # a model and a row of counts -> the true topic, if known


@dataclass(frozen=True, slots=True)
class StoredModelScores:
    """One model against one kind of truth. The topic that was shown counts, so `lainnya` can be an error."""

    against: str  # one of TRUTHS
    model: str  # a `StoredMethod.label`
    shared: bool  # whether it covers only articles on which all the compared models can be scored
    left_out: int  # of the model's articles: no label, a section that names no topic, or not shared
    accuracy_of_rest: float | None  # among those that it did not call `lainnya`
    scores: TopicScores


@dataclass(frozen=True, slots=True)
class Accuracy:
    articles: int
    accuracy: float
    macro_f1: float


@dataclass(frozen=True, slots=True)
class Drift:
    """All that one model classified in one group, which by default is a week."""

    group: str | None
    model: str
    model_version: str
    articles: int
    confidence: float
    shares: dict[str, float]  # of the articles, by topic
    against: dict[str, Accuracy]  # for those TRUTHS that the group has


@dataclass(frozen=True, slots=True)
class TopicReport:
    by: str
    models: tuple[StoredMethod, ...] = ()  # empty if no article matches
    scores: tuple[StoredModelScores, ...] = ()
    drift: tuple[Drift, ...] = ()
    unmapped_sections: tuple[tuple[str, int], ...] = ()  # they name no topic of any model; commonest first
    cut_at: datetime | None = None  # with `newest`: before this, only articles with a label count


def compare_topics(
    connection: Connection,
    filters: Filters,
    *,
    by: str = "week",
    against: Sequence[str] = (),
    models: Sequence[str] = (),
    shared: bool = True,
    newest: int | None = None,
) -> TopicReport:
    """Score `models` (names, ids or versions; default all) `against` TRUTHS (default: each in turn).

    Scores cover the articles that all the models share. With none such, or with `shared` off, they cover
    each model's own, as the drift always does. `by` is one of `groups.GROUPS`. For `newest`, see `covering`.
    """
    if unknown := [truth for truth in against if truth not in TRUTHS]:
        raise InputError(
            "topics cannot be scored against {name!r}; choose from {choices}",
            name=unknown[0],
            choices=", ".join(TRUTHS),
        )
    conditions, cut_at = covering(connection, filters, newest, articles.c.label.is_not(None))
    comparison = compare_methods(connection, classifications, conditions, models)
    rows = _counts(connection, comparison, by, filters.zone)
    if not rows:
        return TopicReport(by)
    names = _topic_names(connection, {row.method_id: row.example for row in rows})
    every: dict[str, _Truth] = {
        "labels": lambda model, row: names[model].of_label(row.label),
        "sections": lambda model, row: names[model].of_section(row.section),
    }
    truths = {name: truth for name, truth in every.items() if name in against or not against}
    return TopicReport(
        by,
        comparison.methods,
        tuple(
            one for name, truth in truths.items() for one in _scores(rows, comparison, name, truth, shared)
        ),
        _drift(rows, comparison, truths),
        _unmapped(rows, names) if "sections" in truths else (),
        cut_at,
    )


def _counts(connection: Connection, comparison: Comparison, by: str, zone: str) -> Sequence[Tally]:
    group = group_of(connection, by, zone)
    if not comparison.compared:
        return []
    rows = comparison.with_results(classifications, group.label("part"), *articles.c["label", "section"])
    grouping = rows.c["part", "method_id", "shared", "label", "section", "topic"]
    statement = select(
        *grouping,
        func.count().label("articles"),
        func.sum(rows.c.confidence).label("confidence"),
        func.max(rows.c.id).label("example"),
    )
    return connection.execute(statement.group_by(*grouping)).all()


def _topic_names(connection: Connection, examples: Mapping[int, int]) -> dict[int, TopicNames]:
    """Each model's topics, read from one of its stored results, since its file may be gone."""
    sections = load_sections(connection)
    listing = select(classifications.c.probabilities)
    return {
        model: TopicNames(
            connection.scalar(listing.filter_by(article_id=one, method_id=model)) or (), sections
        )
        for model, one in examples.items()
    }


def _scores(
    rows: Sequence[Tally], comparison: Comparison, against: str, truth: _Truth, shared: bool
) -> list[StoredModelScores]:
    models = comparison.compared
    common = [row for row in rows if row.shared and all(truth(model, row) for model in models)]
    if not shared and len(models) > 1:
        common = []
    found = []
    for model in models.values():
        if pairs := _pairs([row for row in common or rows if row.method_id == model.id], truth):
            rest = score_topics({pair: count for pair, count in pairs.items() if pair[1] != OTHER})
            left_out, accuracy = model.articles - pairs.total(), rest.accuracy if rest.articles else None
            found.append(
                StoredModelScores(against, model.label, bool(common), left_out, accuracy, score_topics(pairs))
            )
    return found


def _drift(rows: Sequence[Tally], comparison: Comparison, truths: Mapping[str, _Truth]) -> tuple[Drift, ...]:
    cells = defaultdict(list)
    for row in rows:
        cells[row.part, row.method_id].append(row)
    found = []
    for (part, model_id), cell in sorted(cells.items()):
        topics: Counter[str] = Counter()
        for row in cell:
            topics[row.topic] += row.articles
        scores = {name: score_topics(_pairs(cell, truth)) for name, truth in truths.items()}
        model, total = comparison.compared[model_id], topics.total()
        found.append(
            Drift(
                part,
                model.label,
                model.model_version,
                total,
                sum(row.confidence for row in cell) / total,
                {topic: count / total for topic, count in sorted(topics.items())},
                {
                    name: Accuracy(s.articles, s.accuracy, s.macro_f1)
                    for name, s in scores.items()
                    if s.articles
                },
            )
        )
    return tuple(found)


def _pairs(rows: Sequence[Tally], truth: _Truth) -> Counter[tuple[str, str]]:
    pairs: Counter[tuple[str, str]] = Counter()
    for row in rows:
        if topic := truth(row.method_id, row):
            pairs[topic, row.topic] += row.articles
    return pairs


def _unmapped(rows: Sequence[Tally], names: Mapping[int, TopicNames]) -> tuple[tuple[str, int], ...]:
    """Sections that map to no topic, each with the highest article count that any model has for it."""
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for row in rows:
        if row.section and not any(model.of_section(row.section) for model in names.values()):
            counts[row.section][row.method_id] += row.articles
    sizes = ((section, max(by_model.values())) for section, by_model in counts.items())
    return tuple(sorted(sizes, key=lambda item: (-item[1], item[0])))
