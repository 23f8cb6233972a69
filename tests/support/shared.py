"""Other people's text, which is read in place and never committed."""

import pytest

from training.corpora import folder


@pytest.fixture(scope="session")
def shared():
    """The folder with `data/` and `captures/`. Read its row files with `training.corpora.rows`."""
    if not (folder() / "data").is_dir():
        pytest.skip(f"no test data in {folder()}; set RINGKAS_TEST_DATA")
    return folder()
