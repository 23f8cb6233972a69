"""Which methods are compared, and which of them each article has a result from."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import (
    CTE,
    BigInteger,
    ColumnElement,
    Connection,
    FromClause,
    Row,
    Subquery,
    Table,
    case,
    cast,
    func,
    literal,
    select,
)

from ringkas.errors import InputError
from ringkas.messages import Message
from storage.tables.articles import articles
from storage.tables.results import methods

# A set of methods is a bitmask in one SQL integer.
MAX_METHODS = 30
_DIGEST_LENGTH = 8


@dataclass(frozen=True, slots=True)
class StoredMethod:
    id: int
    label: str  # the name, with the parameters that tell it from other methods of that name
    name: str
    parameters: dict[str, Any]
    model_version: str
    articles: int  # of those that match the filters
    compared: bool


@dataclass(frozen=True, slots=True)
class Comparison:
    """A table of results, the conditions that choose its articles, and the methods that it has for them."""

    results: Table
    conditions: Sequence[ColumnElement[bool]]
    methods: tuple[StoredMethod, ...]

    @property
    def compared(self) -> dict[int, StoredMethod]:
        return {method.id: method for method in self.methods if method.compared}

    def narrowed(self, condition: ColumnElement[bool]) -> "Comparison":
        return replace(self, conditions=[*self.conditions, condition])

    def missing_from(self, bitmask: int) -> list[StoredMethod]:
        """The compared methods that are not in a `set_of` them."""
        return [method for place, method in enumerate(self.compared.values()) if not bitmask >> place & 1]

    def set_of(self, method_id: ColumnElement[int]) -> ColumnElement[int]:
        """An aggregate: the bitmask of the compared methods among a group's rows. The first is bit 0."""
        bits = {key: 1 << place for place, key in enumerate(self.compared)}
        return cast(func.sum(case(bits, value=method_id, else_=0)), BigInteger)

    def covered(self, *columns: ColumnElement[Any]) -> CTE:
        """Each matching article's `id`, its set of compared `methods`, and these columns.

        MATERIALIZED makes the database apply the filters first, and compute each column once per article.
        """
        own = self.results.alias()
        its_set = select(self.set_of(own.c.method_id)).where(own.c.article_id == articles.c.id)
        found = literal(1) if len(self.compared) == len(self.methods) == 1 else its_set.scalar_subquery()
        statement = select(articles.c.id, found.label("methods"), *columns).where(*self.conditions)
        return statement.cte().prefix_with("MATERIALIZED")

    def with_results(self, results: FromClause, *columns: ColumnElement[Any]) -> Subquery:
        """The compared methods' results, with these article columns and whether all share the article."""
        covered = self.covered(*columns)
        shared = covered.c.methods == (1 << len(self.compared)) - 1
        return (
            select(covered, shared.label("shared"), results)
            .join_from(covered, results, results.c.article_id == covered.c.id)
            .where(results.c.method_id.in_(self.compared))
            .subquery()
        )


def compare_methods(
    connection: Connection,
    results: Table,
    conditions: Sequence[ColumnElement[bool]],
    wanted: Sequence[str],
    without: Sequence[str],
) -> Comparison:
    """The methods with results for matching articles. Those `wanted` are compared, except any in `without`.

    Both hold names, ids or model versions. With none `wanted`, all are.
    """
    counted = (
        select(results.c.method_id, func.count().label("articles"))
        .join_from(articles, results, results.c.article_id == articles.c.id)
        .where(*conditions)
        .group_by(results.c.method_id)
        .subquery()
    )
    statement = select(methods, counted.c.articles).join(counted, counted.c.method_id == methods.c.id)
    rows = connection.execute(statement.order_by(methods.c.id)).all()
    names = {row.id: _names_of(row) for row in rows}
    if rows and (unknown := [name for name in wanted if not any(name in own for own in names.values())]):
        present = ", ".join(f"{row.name} ({row.id})" for row in rows)
        raise InputError(
            "these articles have no result by {name!r}; they have {present}", name=unknown[0], present=present
        )
    if without and (
        unknown := sorted(set(without).difference(*map(_names_of, connection.execute(select(methods)))))
    ):
        raise InputError("there is no stored method {name!r} to leave out", name=unknown[0])
    kept = (row for row in rows if names[row.id].isdisjoint(without))
    sizes = Counter({row.id: row.articles for row in kept if not wanted or names[row.id] & set(wanted)})
    if rows and not sizes:
        raise InputError(Message("every method is left out; keep at least one"))
    compared = dict(sizes.most_common(MAX_METHODS))
    parameters = {row.id: json.loads(row.parameters) for row in rows}
    label = _labeller({row.id: (row.name, parameters[row.id] | {"model": row.model_version}) for row in rows})
    found = (
        StoredMethod(
            row.id, label(row.id), row.name, parameters[row.id], row.model_version, row.articles,
            row.id in compared,
        )
        for row in rows
    )  # fmt: skip
    return Comparison(results, conditions, tuple(found))


def _names_of(method: Row[*tuple[Any, ...]]) -> set[str]:
    """What a user may call a method. A short version such as "1" would be confused with an id."""
    version = {method.model_version} if len(method.model_version) >= _DIGEST_LENGTH else set()
    return {method.name, str(method.id), *version}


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
