import pytest

from scraper.client import Client


@pytest.fixture
def client():
    with Client() as client:
        yield client
