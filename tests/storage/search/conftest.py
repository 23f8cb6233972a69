import pytest
from sqlalchemy import delete, select

from storage.filters import Filters
from storage.search.conditions import matching
from storage.search.counts import count, count_by
from storage.search.hits import search
from storage.tables.articles import articles
from tests.support.store import add_articles, context_for


class Store:
    def __init__(self, context):
        self.context, self.database = context, context.database

    def add(self, *given, **options):
        """Each is a text or a dict of fields. All are fiction."""
        details = (
            {"text": one} if isinstance(one, str) else {"text": "Kabar rekaan untuk pengujian."} | one
            for one in given
        )
        return add_articles(self.context, *details, **options)

    def ask(self, function, *arguments, **options):
        with self.database.read() as connection:
            return function(connection, *arguments, **options)

    def change(self, function, *arguments, **options):
        with self.database.write() as connection:
            return function(connection, *arguments, **options)

    def execute(self, statement):
        self.change(lambda connection: connection.execute(statement))

    def find(self, query=None, **fields):
        """The ids that match, once searching, counting and `matching` have agreed on them."""
        filters = Filters(query=query, **fields)
        with self.database.read() as connection:
            found = sorted(hit.id for hit in search(connection, filters, limit=1000).hits)
            checked = connection.scalars(select(articles.c.id).where(*matching(connection, filters)))
            assert sorted(checked) == found
            assert (
                count(connection, filters).total == count_by(connection, filters, "day").total == len(found)
            )
        return found


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def _opened(request, tmp_path_factory):
    if request.param == "sqlite":
        context = context_for(f"sqlite:///{tmp_path_factory.mktemp('search')}/ringkas.db")
    else:
        context = context_for(request.getfixturevalue("postgresql").new_database())
    yield Store(context)
    context.database.close()


@pytest.fixture
def store(_opened, monkeypatch):
    """An empty store of each kind, which uses its full-text index as a large one would."""
    monkeypatch.setattr("storage.search.selection.FEW", 0)
    yield _opened
    _opened.execute(delete(articles))
