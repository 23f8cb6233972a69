import json
import logging
from pathlib import Path

import pytest

from ringkas.errors import InputError
from storage.database.connection import Database
from workers.display.logs import event, set_up_logging
from workers.settings.loading import load_settings


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(text="", **variables):
        (tmp_path / "ringkas.toml").write_text(text)
        for name, value in {"CONFIG": tmp_path / "ringkas.toml", **variables}.items():
            monkeypatch.setenv(f"RINGKAS_{name}", str(value))
        return load_settings()

    return load


def test_the_defaults_follow_both_portals_politely(load):
    settings = load()

    assert [source.name for source in settings.sources] == ["antara", "tribun"]
    assert (settings.fetch.delay_seconds, settings.timezone, settings.schedules) == (2, "Asia/Jakarta", ())
    assert load("sources = []").sources == ()


def test_variables_outrank_the_file_setting_by_setting(load):
    settings = load("lease_seconds = 9\n[fetch]\ndelay_seconds = 5\nmax_pages = 3", FETCH__DELAY_SECONDS=1)

    assert (settings.lease_seconds, settings.fetch.delay_seconds, settings.fetch.max_pages) == (9, 1, 3)


def test_a_file_saved_by_notepad_is_read(load):
    assert load("\ufefflease_seconds = 9\r\n").lease_seconds == 9


def test_relative_paths_start_at_the_settings_file(load, tmp_path):
    assert load('[analysis]\ntopic_model = "own.npz"').analysis.topic_model == tmp_path / "own.npz"


def test_a_relative_database_starts_at_the_file_that_names_it(load, tmp_path):
    def path(*text, **variables):
        return Database(load(*text, **variables).database_url).path

    assert path('database_url = "sqlite:///news.db"') == tmp_path / "news.db"
    assert path(f'database_url = "sqlite:///{tmp_path}/a/news.db"') == tmp_path / "a/news.db"
    assert path(DATABASE_URL="sqlite:///news.db") == Path.cwd() / "news.db"


SCHEDULE = '[[schedules]]\nname = "n"\ncron = "0 2 * * *"\n'


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[fetch]\ndelay_second = 2", r"fetch\.delay_second: no such setting \(did you mean delay_seconds"),
        ("lease_second = 2", "lease_second: no such setting"),
        ("_env_file = 'x'", "_env_file: no such setting"),
        ("[fetch]\ndelay_seconds = -1", r"fetch\.delay_seconds"),
        ("[fetch]\ndelay_seconds = nan", r"fetch\.delay_seconds"),
        ('[[sources]]\nname = "a"\nfeed = []', r"sources\[1\]\.feed: no such setting"),
        ('[[sources]]\nname = "a"\nfeeds = "http://a.example"', "should be a list"),
        ('[[sources]]\nname = "a"\n[[sources]]\nname = "a"', "'a' is used 2 times"),
        ('[analysis]\nmethod = "best"', "unknown summary method 'best'"),
        ('timezone = "Jakarta"', "unknown time zone"),
        (SCHEDULE + 'job = "bakup"', "bakup"),
        (SCHEDULE + 'job = "backup"', "path: Field required"),
        (SCHEDULE + 'job = "batch"\nfilters = {topik = ["x"]}', "topik: no such setting"),
        (SCHEDULE + 'job = "batch"\nfilters = {since = "lusa"}', "lusa"),
        (SCHEDULE + 'job = "export"\npath = "news.doc"', "news.doc"),
        (SCHEDULE.replace("0 2", "0 25") + 'job = "batch"', "not a cron line"),
        (SCHEDULE.replace("0 2 *", "0 6 * *") + 'job = "batch"', "give five fields"),
        ('[fetch]\ntimezone = "WITA"', "top of the file"),
        ("delay_seconds = 1", r"under \[fetch\]"),
        ('[[destinations]]\nname = "a"\ntype = "email"\nhots = "a"', "did you mean host"),
        (SCHEDULE, r"schedules\[1\]: 'job' is missing"),
        (SCHEDULE + 'job = "backup"\npath = "~backups/a.db"', "write ~/"),
        ("[fetch", "not valid TOML"),
    ],
)
def test_a_mistake_is_refused_with_its_name(load, text, named):
    with pytest.raises(InputError, match=named):
        load(text)


@pytest.mark.parametrize(
    "name", ["DATABSE_URL", "BROKER", "FETCH_DELAY_SECONDS", "FETCH__DELAY", "LEASE_SECS"]
)
def test_a_mistyped_variable_is_refused(load, name):
    with pytest.raises(InputError, match="no such setting"):
        load(**{name: "5"})


def test_an_orchestrators_variables_are_not_mistakes(load):
    assert load(SERVICE_HOST="ringkas.svc", PORT="tcp://ringkas.svc:80").lease_seconds == 300


def test_a_named_settings_file_must_exist(load):
    with pytest.raises(InputError, match="does not exist"):
        load(CONFIG="no-such-file.toml")


@pytest.mark.parametrize("log_format", ["plain", "json"])
def test_logs_are_one_line_each_with_no_secret_or_escape(load, capsys, monkeypatch, log_format):
    monkeypatch.setattr(logging.root, "handlers", [])
    settings = load(LOG_FORMAT=log_format, BROKER_URL="redis://:rahasia@broker/0")
    set_up_logging(settings)

    event("seen", article=7, url="https://a.example/rss?api_key=rahasia", broker=settings.broker_url)
    event("seen", title="Judul\n2026 ERROR palsu \x1b[2J")

    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == 2
    assert "rahasia" not in lines[0] + repr(settings)
    assert "\x1b" not in lines[1]
    assert json.loads(lines[0])["article"] == 7 if log_format == "json" else "article=7" in lines[0]


def test_a_cron_name_stands_for_its_line(load):
    (schedule,) = load(SCHEDULE.replace("0 2 * * *", "@Daily") + 'job = "batch"').schedules

    assert schedule.cron == "0 0 * * *"
