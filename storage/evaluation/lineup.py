"""Which methods are compared, and which of them each article has a result from."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Connection, Subquery, Table, case, cast, func, select, true

from ringkas.errors import InputError
from storage.tables.articles import articles
from storage.tables.results import methods

# A set of methods is the bits of one SQL integer, and nobody reads a wider table.
MAX_METHODS = 30


@dataclass(frozen=True, slots=True)
class Method:
    id: int
    label: str  # the name, and whatever tells it from the others listed
    name: str
    parameters: dict[str, Any]
    model_version: str
    articles: int  # of those that match the filters
    compared: bool


@dataclass(frozen=True, slots=True)
class Lineup:
    results: Table
    conditions: Sequence[ColumnElement[bool]]
    methods: tuple[Method, ...]

    @property
    def compared(self) -> dict[int, Method]:
        return {method.id: method for method in self.methods if method.compared}

    def set_of(self, method_id: ColumnElement[int]) -> ColumnElement[int]:
        """An aggregate: the compared methods among a group's rows, the first of them as the lowest bit."""
        bits = {key: 1 << place for place, key in enumerate(self.compared)}
        return cast(func.sum(case(bits, value=method_id, else_=0)), BigInteger)

    def coverage(self) -> Subquery:
        """`article_id` and its set of `methods`, for each matching article that has a compared result."""
        own = self.results.alias()
        return (
            select(own.c.article_id, self.set_of(own.c.method_id).label("methods"))
            .join_from(articles, own, own.c.article_id == articles.c.id)
            .where(*self.conditions, own.c.method_id.in_(self.compared))
            .group_by(own.c.article_id)
            .subquery()
        )

    def chosen(self) -> Subquery:
        """The matching articles' `article_id`, and whether each is `shared` by all the compared methods."""
        if len(self.compared) == 1:
            every = select(articles.c.id.label("article_id"), true().label("shared"))
            return every.where(*self.conditions).subquery()
        covered = self.coverage()
        shared = covered.c.methods == (1 << len(self.compared)) - 1
        return select(covered.c.article_id, shared.label("shared")).subquery()


def line_up(
    connection: Connection, results: Table, conditions: Sequence[ColumnElement[bool]], wanted: Sequence[str]
) -> Lineup:
    """The methods with results for matching articles. `wanted` holds names, ids or model versions."""
    counted = (
        select(results.c.method_id, func.count().label("articles"))
        .join_from(articles, results, results.c.article_id == articles.c.id)
        .where(*conditions)
        .group_by(results.c.method_id)
        .subquery()
    )
    statement = select(methods, counted.c.articles).join(counted, counted.c.method_id == methods.c.id)
    rows = connection.execute(statement.order_by(methods.c.id)).all()
    names = {row.id: {row.name, str(row.id), row.model_version} - {"0"} for row in rows}
    if rows and (unknown := [name for name in wanted if not any(name in own for own in names.values())]):
        present = ", ".join(f"{row.name} ({row.id})" for row in rows)
        raise InputError(f"these articles have no result by {unknown[0]!r}; they have {present}")
    sizes = Counter({row.id: row.articles for row in rows if not wanted or names[row.id] & set(wanted)})
    compared = dict(sizes.most_common(MAX_METHODS))
    parameters = {row.id: json.loads(row.parameters) for row in rows}
    label = _labeller({row.id: (row.name, parameters[row.id] | {"model": row.model_version}) for row in rows})
    found = (
        Method(
            row.id, label(row.id), row.name, parameters[row.id], row.model_version, row.articles,
            row.id in compared,
        )
        for row in rows
    )  # fmt: skip
    return Lineup(results, conditions, tuple(found))


def _labeller(described: dict[int, tuple[str, dict[str, Any]]]) -> Callable[[int], str]:
    def label(method_id: int) -> str:
        name, own = described[method_id]
        namesakes = [details for other, details in described.values() if other == name]
        telling = [
            f"{key}={value}"
            for key, value in own.items()
            if value is not None and any(details.get(key) != value for details in namesakes)
        ]
        return f"{name} ({', '.join(telling)})" if telling else name

    return label
