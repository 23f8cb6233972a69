import pytest

from scraper.http.client import Client


@pytest.fixture
def client():
    with Client() as client:
        yield client
