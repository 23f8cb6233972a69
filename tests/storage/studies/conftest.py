from tests.support.evaluation import context  # noqa: F401
