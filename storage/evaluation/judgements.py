"""Stored topics, counted by model, label and section, with the true topic that each count stands for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, func, select

from ringkas.errors import InputError
from storage.evaluation.covering import covering
from storage.evaluation.groups import Tally, group_of
from storage.evaluation.lineup import Comparison, compare_methods
from storage.evaluation.sections import TopicNames, load_sections
from storage.filters import Filters
from storage.tables.articles import articles
from storage.tables.results import classifications

TRUTHS = ("labels", "sections")


@dataclass(frozen=True, slots=True)
class Judgements:
    comparison: Comparison
    rows: Sequence[Tally]  # a count of `articles` for each part, method_id, shared, label, section and topic
    names: Mapping[int, TopicNames]  # by model id
    cut_at: datetime | None

    def truth(self, against: str, model: int, row: Tally) -> str | None:
        """The true topic as this model spells it, or None if the row has none."""
        names = self.names[model]
        return names.of_label(row.label) if against == "labels" else names.of_section(row.section)

    def is_common(self, against: str, row: Tally) -> bool:
        """Whether every compared model can be scored on the row's articles."""
        return row.shared and all(self.truth(against, model, row) for model in self.comparison.compared)

    def have_common(self, against: str) -> bool:
        return any(self.is_common(against, row) for row in self.rows)

    def pairs(self, against: str, rows: Iterable[Tally]) -> Counter[tuple[str, str]]:
        """Counts of articles by (true topic, the model's topic)."""
        pairs: Counter[tuple[str, str]] = Counter()
        for row in rows:
            if topic := self.truth(against, row.method_id, row):
                pairs[topic, row.topic] += row.articles
        return pairs

    def pairs_of(self, against: str, model: int, *, common_only: bool) -> Counter[tuple[str, str]]:
        own = (row for row in self.rows if row.method_id == model)
        return self.pairs(against, (row for row in own if not common_only or self.is_common(against, row)))


def check_truths(against: Iterable[str]) -> None:
    if unknown := [truth for truth in against if truth not in TRUTHS]:
        raise InputError(
            "topics cannot be scored against {name!r}; choose from {choices}",
            name=unknown[0],
            choices=", ".join(TRUTHS),
        )


def count_judgements(
    connection: Connection,
    filters: Filters,
    by: str,
    models: Sequence[str],
    without: Sequence[str],
    newest: int | None,
) -> Judgements:
    group = group_of(connection, by, filters.zone)
    conditions, cut_at = covering(connection, filters, newest, articles.c.label.is_not(None))
    comparison = compare_methods(connection, classifications, conditions, models, without)
    if not comparison.compared:
        return Judgements(comparison, [], {}, cut_at)
    results = comparison.with_results(classifications, group.label("part"), *articles.c["label", "section"])
    grouping = results.c["part", "method_id", "shared", "label", "section", "topic"]
    statement = select(
        *grouping,
        func.count().label("articles"),
        func.sum(results.c.confidence).label("confidence"),
        func.max(results.c.id).label("example"),
    )
    rows = connection.execute(statement.group_by(*grouping)).all()
    names = _topic_names(connection, {row.method_id: row.example for row in rows})
    return Judgements(comparison, rows, names, cut_at)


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
