"""Stored topics against people's labels and publishers' sections, and how they drift."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from statistics import fmean

from sqlalchemy import Connection

from ringkas.errors import InputError
from ringkas.evaluation.topics import TopicScores, score_topics
from ringkas.messages import Message, counted
from ringkas.topics.options import OTHER
from storage.evaluation.judgements import TRUTHS, Judgements, check_truths, count_judgements
from storage.evaluation.lineup import StoredMethod
from storage.filters import Filters, fold_name
from storage.search.query import fields, parse


@dataclass(frozen=True, slots=True)
class StoredModelScores:
    """One model against one kind of truth. The topic that was shown counts, so `lainnya` can be an error."""

    against: str  # one of TRUTHS
    model: str  # a `StoredMethod.label`
    shared: bool  # whether it covers only articles on which all the compared models can be scored
    left_out: int  # of the model's articles: no label, a section that names no topic, or not shared
    accuracy_of_rest: float | None  # among those that it did not call `lainnya`
    scores: TopicScores
    model_id: int
    predicted: dict[str, int]  # how many articles the model gave each topic; precision is a share of these
    notes: tuple[str, ...]  # what was left out, and why


@dataclass(frozen=True, slots=True)
class Accuracy:
    articles: int
    accuracy: float
    macro_f1: float | None  # None if the articles were chosen by topic, which would inflate precision


@dataclass(frozen=True, slots=True)
class Drift:
    """One model's results in one group of articles, which by default is a week."""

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
    without: Sequence[str] = (),
    shared: bool = True,
    newest: int | None = None,
) -> TopicReport:
    """Score `models` (names, ids or versions; default all but those in `without`) against each of TRUTHS.

    Scores cover the articles that all the models have classified. If there are none, or with `shared` off,
    each model is scored on its own articles, as it always is in the drift. `by` is one of `groups.GROUPS`.
    For `newest`, see `covering`.
    """
    check_truths(against)
    unfiltered = _without_topic_filters(filters)
    judged = every_topic = count_judgements(connection, filters, by, models, without, newest)
    if not judged.rows:
        return TopicReport(by)
    if unfiltered != filters:
        compared = list(map(str, judged.comparison.compared))
        every_topic = count_judgements(connection, unfiltered, "method", compared, (), newest)
    named = {fold_name(topic) for topic in (*filters.topics, *filters.any_topics)}
    truths = [truth for truth in TRUTHS if truth in against or not against]
    return TopicReport(
        by,
        judged.comparison.methods,
        tuple(one for truth in truths for one in _scores(judged, every_topic, truth, shared, named)),
        _drift(judged, truths, with_f1=by != "topic" and every_topic is judged),
        _unmapped(judged) if "sections" in truths else (),
        judged.cut_at,
    )


def _without_topic_filters(filters: Filters) -> Filters:
    if any(field.name == "topics" for field, _ in fields(parse(filters.query))):
        raise InputError(Message("to score one topic, choose it in the topic filter, not in the query"))
    return replace(filters, topics=(), any_topics=(), not_topics=())


def _scores(
    judged: Judgements, every_topic: Judgements, against: str, shared: bool, named: Collection[str]
) -> Iterator[StoredModelScores]:
    """A topic filter hides the articles wrongly given that topic, so precision comes from `every_topic`.

    Only the topics `named` in the filter are then listed, if any of them can be scored.
    """
    models = judged.comparison.compared
    common_only = (shared or len(models) == 1) and judged.have_common(against)
    for model in models.values():
        if not (pairs := judged.pairs_of(against, model.id, common_only=common_only)):
            continue
        scores = overall = score_topics(pairs)
        if every_topic is not judged:
            overall = score_topics(every_topic.pairs_of(against, model.id, common_only=common_only))
            listed = [
                name for name in scores.topics if fold_name(name) in named and overall.topics[name].support
            ]
            listed = listed or [name for name, one in scores.topics.items() if one.support]
            topics = {name: overall.topics[name] for name in listed}
            scores = replace(scores, topics=topics, macro_f1=fmean(one.f1 for one in topics.values()))
        rest = score_topics({pair: count for pair, count in pairs.items() if pair[1] != OTHER})
        scorable = judged.pairs_of(against, model.id, common_only=False).total()
        yield StoredModelScores(
            against=against,
            model=model.label,
            shared=common_only,
            left_out=model.articles - pairs.total(),
            accuracy_of_rest=rest.accuracy if rest.articles else None,
            scores=scores,
            model_id=model.id,
            predicted={name: overall.predicted(name) for name in scores.topics},
            notes=tuple(
                _notes(
                    against, model.articles - scorable, scorable - pairs.total(), every_topic is not judged
                )
            ),
        )


def _notes(against: str, without_truth: int, not_shared: int, topic_filter: bool) -> Iterator[str]:
    if without_truth and against == "labels":
        yield Message("Left out: {articles} with no label.", articles=counted(without_truth))
    elif without_truth:
        yield Message(
            "Left out: {articles} with no section that names a topic.", articles=counted(without_truth)
        )
    if not_shared:
        yield Message(
            "Left out: {articles} on which another model cannot be scored. Leave it out to include them.",
            articles=counted(not_shared),
        )
    if topic_filter:
        yield Message(
            "Precision, recall and F1 count the articles of every topic, because the topic filter hides some "
            "of the model's mistakes. Accuracy and the matrix count only those that pass it."
        )


def _drift(judged: Judgements, truths: Sequence[str], *, with_f1: bool) -> tuple[Drift, ...]:
    cells = defaultdict(list)
    for row in judged.rows:
        cells[row.part, row.method_id].append(row)
    found = []
    for (part, model_id), cell in sorted(cells.items()):
        topics: Counter[str] = Counter()
        for row in cell:
            topics[row.topic] += row.articles
        scores = {truth: score_topics(judged.pairs(truth, cell)) for truth in truths}
        model, total = judged.comparison.compared[model_id], topics.total()
        found.append(
            Drift(
                part,
                model.label,
                model.model_version,
                total,
                sum(row.confidence for row in cell) / total,
                {topic: count / total for topic, count in sorted(topics.items())},
                {
                    name: Accuracy(s.articles, s.accuracy, s.macro_f1 if with_f1 else None)
                    for name, s in scores.items()
                    if s.articles
                },
            )
        )
    return tuple(found)


def _unmapped(judged: Judgements) -> tuple[tuple[str, int], ...]:
    """Sections that map to no topic, each with the highest article count that any model has for it."""
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for row in judged.rows:
        if row.section and not any(model.of_section(row.section) for model in judged.names.values()):
            counts[row.section][row.method_id] += row.articles
    sizes = ((section, max(by_model.values())) for section, by_model in counts.items())
    return tuple(sorted(sizes, key=lambda item: (-item[1], item[0])))
