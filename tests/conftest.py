import os

import pytest
from hypothesis import settings

pytest_plugins = [
    f"tests.support.{name}" for name in ("shared", "command", "services", "store", "portal", "pipeline")
]

# Variables outrank the settings that a test gives, so the developer's own must not reach it.
for variable in [name for name in os.environ if name.startswith("RINGKAS_") and name != "RINGKAS_TEST_DATA"]:
    del os.environ[variable]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--full", action="store_true", help="run the fault and real-input tests at their full size"
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report
