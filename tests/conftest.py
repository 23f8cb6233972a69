import gc
import os

import pytest
from hypothesis import settings

# As in the command itself. This must come before NumPy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)

pytest_plugins = [
    f"tests.support.{name}"
    for name in ("shared", "command", "services", "store", "portal", "pipeline", "archive")
]

# Variables outrank the settings that a test gives, so the developer's own must not reach it.
for variable in [name for name in os.environ if name.startswith("RINGKAS_") and name != "RINGKAS_TEST_DATA"]:
    del os.environ[variable]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")
    parser.addoption(
        "--full",
        action="store_true",
        help="as --slow, with fault and real-input tests at full size",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """The whole suite runs on two workers. Named files run in one process, which starts sooner."""
    is_worker = hasattr(config, "workerinput")
    if not (is_worker or config.option.file_or_dir) and getattr(config.option, "numprocesses", 0) is None:
        config.option.numprocesses, config.option.dist = 2, "worksteal"


def pytest_collection_modifyitems(config, items):
    if not (config.getoption("--slow") or config.getoption("--full")):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    gc.freeze()  # or every full collection searches all the imported modules


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report
