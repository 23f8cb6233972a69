import pytest

from tests.support.receivers import MailServer, Receiver
from workers.settings.root import Settings


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def mail_server():
    with MailServer() as server:
        yield server


@pytest.fixture
def watch(context):
    """Give the context destinations, and watchlists that all go to them. By default, one for Pertamina."""

    def watch(*destinations, watchlists=({"name": "BBM", "query": 'Pertamina OR "harga BBM"'},)):
        names = [destination["name"] for destination in destinations]
        context.settings = Settings(
            database_url=context.settings.database_url,
            sources=[],
            destinations=destinations,
            watchlists=[{"destinations": names} | watchlist for watchlist in watchlists],
        )

    return watch
