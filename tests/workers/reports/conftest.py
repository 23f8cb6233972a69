import pytest

from tests.support.coverage import stock_coverage


@pytest.fixture
def ids(context):
    return stock_coverage(context)
