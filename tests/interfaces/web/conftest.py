from contextlib import closing, contextmanager

import pytest

from tests.support.browser import chromium, serving
from tests.support.newsroom import pages, stock
from tests.support.store import context_for


@contextmanager
def stocked_site(database_url):
    context, hostile = stock(database_url)
    with closing(context.database), serving(context) as client:
        client.context, client.hostile = context, hostile
        always, stocked = pages(hostile, client.get(f"/api/articles/{hostile}").json()["story_id"])
        client.pages = always + stocked
        yield client


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A client of a server over the stocked store. It is shared, so tests only read."""
    with stocked_site(f"sqlite:///{tmp_path_factory.mktemp('site')}/ringkas.db") as client:
        yield client


@pytest.fixture(scope="session")
def postgresql_site(postgresql):
    with stocked_site(postgresql.new_store()) as client:
        yield client


@pytest.fixture(params=["site", "postgresql_site"])
def either_site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def own_site(database_url):
    """The same, on each database, for a test to change."""
    with stocked_site(database_url) as client:
        yield client


@pytest.fixture
def blank(tmp_path):
    """A client of a server over an empty store, with its `context`."""
    context = context_for(f"sqlite:///{tmp_path}/blank.db")
    with closing(context.database), serving(context) as client:
        client.context = context
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    opened = []

    def visit(client, path="/", **options):
        usual = {"base_url": str(client.base_url), "locale": "en-GB", "java_script_enabled": False}
        opened.append(page := browser.new_page(**usual | options))
        page.goto(path)
        return page

    yield visit
    for page in opened:
        page.close()
