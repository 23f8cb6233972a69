from contextlib import closing

import pytest

from tests.support.coverage import stock_coverage
from tests.support.store import context_for


@pytest.fixture
def stocked(cli):
    context = context_for(cli.env["RINGKAS_DATABASE_URL"])
    with closing(context.database):
        stock_coverage(context)
    return cli


def test_a_watchlist_is_reported_in_the_language_of_the_settings(stocked):
    stocked.config.write_text(
        'sources = []\nlanguage = "id"\n[[watchlists]]\nname = "BUMN"\nquery = "Pertamina"\n'
    )
    period = "--since", "2025-06-09", "--until", "2025-06-15"
    done = stocked("report", "--watchlist", "BUMN", "--versus", "PLN", *period, "-o", "a.html", "-o", "b.PDF")
    assert "Report of 6 articles written to b.PDF" in done.stderr
    assert "tercatat 5 berita tentang BUMN" in (stocked.home / "a.html").read_text("utf-8")
    assert (stocked.home / "b.PDF").read_bytes().startswith(b"%PDF")


def test_an_empty_period_gives_a_report_and_says_where_the_articles_are(stocked):
    done = stocked("report", "-q", "PLN", "--since", "7d", "-o", "a.html")
    assert "The newest matching article is of 2025-06-14" in done.stderr
    assert "no news about PLN" in (stocked.home / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "b.doc"], "end it in .pdf"),
        (["--logo", "missing.png"], "the logo missing.png cannot be read"),
        (["-q", "PLN", "--versus", "???"], "a rival is a name or a query"),
    ],
)
def test_wrong_options_are_refused_before_anything_is_written(cli, options, cause):
    assert cause in cli("report", "-o", "a.pdf", *options, code=2).stderr
    assert not (cli.home / "a.pdf").exists()
