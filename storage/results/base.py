"""What every kind of result provides, and the parts that the kinds share."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar, cast

from sqlalchemy import Column, ColumnElement, Connection, Table, or_, select

from ringkas.summaries.options import SummaryOptions
from ringkas.text.document import Document
from storage.archive.articles import Article
from storage.filters import Filters
from storage.tables.articles import articles
from storage.tables.base import in_zone
from storage.tables.results import methods

T = TypeVar("T")
LastStep = Callable[[], None]  # a write that makes other workers wait until the commit, so it is made late


class AnalysisOptions(Protocol):
    """The `[analysis]` settings."""

    @property
    def options(self) -> SummaryOptions: ...

    @property
    def topic_model(self) -> Path | None: ...

    @property
    def tone_model(self) -> Path | None: ...


@dataclass(frozen=True)
class Analyser(Generic[T]):
    """A method with its model loaded. Results are stored under its name, parameters and model version."""

    name: str
    model_version: str
    compute: Callable[["Analysed"], T]
    parameters: Mapping[str, object] = field(default_factory=dict)


Analysers = Mapping["ResultKind[Any]", Analyser[Any]]


@dataclass(frozen=True)
class Analysed:
    """An article, preprocessed once. `analysed[KIND]` is that kind's result, computed on first use."""

    article: Article
    text: str | Sequence[str]  # this and the title are what `document` was made from
    title: str | None
    document: Document
    analysers: Analysers
    results: dict[str, Any] = field(default_factory=dict)

    def __getitem__(self, kind: "ResultKind[T]") -> T:
        if kind.name not in self.results:
            self.results[kind.name] = self.analysers[kind].compute(self)
        return cast(T, self.results[kind.name])


def rounded(probabilities: Mapping[str, float]) -> dict[str, float]:
    """For storing as JSON, where all their digits would take twice the space."""
    return {name: round(value * 1e5) / 1e5 for name, value in probabilities.items()}


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredResult:
    method_id: int
    method: str
    parameters: dict[str, Any]
    model_version: str
    current: bool  # the one that lists and exports show
    created_at: datetime


class ResultKind(ABC, Generic[T]):
    """How one kind of result is computed, saved, loaded, exported and found outdated."""

    name: str
    """Its `task` in `methods`. The column `articles.<name>_method_id` names an article's current method."""
    tables: tuple[Table, ...]
    """Any number of rows for each `article_id` and `method_id`. Leave out tables that cascade from these."""
    export_fields: tuple[str, ...] = ()
    comparable = True
    """If not, only an article's current result is kept, and its tables have no `method_id`."""

    @abstractmethod
    def analyser(self, settings: AnalysisOptions) -> Analyser[T]:
        """Load the model, or raise InputError. Import it here, so that reading results needs no NumPy."""

    @abstractmethod
    def save(self, connection: Connection, batch: Sequence[Analysed], method_id: int) -> LastStep | None:
        """Insert the results. The rows that they replace have been deleted."""

    @abstractmethod
    def load(self, connection: Connection, article_id: int, zone: tzinfo) -> dict[str, Any]:
        """This kind's fields of `storage.search.details.Details`, empty for an unanalysed article."""

    def article_columns(self, result: T) -> dict[str, object]:
        """The columns of `articles` that hold a copy of the current result, for filters and lists."""
        return {}

    def export(
        self, connection: Connection, ids: Sequence[int], filters: Filters
    ) -> dict[int, dict[str, Any]]:
        """The values of `export_fields` by article id. Those that are columns of `articles` need none."""
        return {}

    def is_outdated(self, analyser: Analyser[T]) -> ColumnElement[bool]:
        """Whether an article's current result is missing, or was made by another version of the model."""
        others = select(methods.c.id).where(methods.c.model_version != analyser.model_version)
        return or_(self.current_method.is_(None), self.current_method.in_(others))

    @property
    def current_method(self) -> Column[int]:
        return cast(Column[int], articles.c[f"{self.name}_method_id"])

    def current_version(self, connection: Connection, article_id: int) -> str | None:
        """The model version of an article's current result. None if it has none."""
        statement = select(methods.c.model_version).where(
            methods.c.id == self.current_method,
            articles.c.id == article_id,
            articles.c.analysed_at.is_not(None),
        )
        return cast(str | None, connection.scalar(statement))

    def stored_rows(self, connection: Connection, article_id: int, zone: tzinfo) -> Iterator[dict[str, Any]]:
        """An article's rows of the first table with the fields of `StoredResult`: current, then newest first.

        There are none while a changed article waits for analysis, since its rows describe the old text.
        """
        table = self.tables[0]
        current = (table.c.method_id == self.current_method).label("current")
        statement = (
            select(*(column for column in table.c if column.name != "article_id"), current)
            .add_columns(methods.c.name.label("method"), *methods.c["parameters", "model_version"])
            .select_from(table.join(methods).join(articles))
            .where(articles.c.id == article_id, articles.c.analysed_at.is_not(None))
            .order_by(current.desc(), table.c.created_at.desc())
        )
        for row in connection.execute(statement).mappings():
            yield in_zone(row, zone) | {"parameters": json.loads(row["parameters"])}
