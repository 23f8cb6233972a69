"""The matching articles, or an even sample of them, for counts that read many rows of each."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection

from storage.database.bulk import among_these
from storage.filters import Filters
from storage.search.selection import ArticleSelection, step_for

MOST_READ = 5_000  # articles; of more than this, a sample is read
_SAMPLE_SIZE = 2_500  # at most. It is smaller because its rows lie far apart on disk


@dataclass(frozen=True, slots=True)
class Sample:
    ids: list[int]
    one_in: int
    total: int  # of all the matches

    @property
    def estimated(self) -> bool:
        return self.one_in > 1

    def holds(self, article_id: ColumnElement[int]) -> ColumnElement[bool]:
        return among_these(article_id, self.ids)


def sample_matches(connection: Connection, filters: Filters, *, exact: bool = False) -> Sample:
    """All the matches if they are few, or with `exact`."""
    selection = ArticleSelection.of(connection, filters)
    total = 0 if exact else selection.count()[0]
    one_in = step_for(total, _SAMPLE_SIZE) if total > MOST_READ else 1
    ids = sorted(connection.scalars(selection.column("article_id", one_in)))
    return Sample(ids, one_in, total if one_in > 1 else len(ids))
