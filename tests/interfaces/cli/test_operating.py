import json
import signal
from itertools import pairwise

import pytest

from tests.support.portal import Portal, hang, status
from tests.support.services import free_port, wait_until


def follow(cli, portal, *publishers, delay=0):
    cli.config.write_text(f"[fetch]\ndelay_seconds = {delay}\n" + portal.settings(*publishers))


def test_the_demo_shows_summaries_and_leaves_the_users_store_alone(cli, tmp_path):
    (tmp_path / "ringkas.db").unlink()

    shown = cli("demo").stdout

    assert "fiction" in shown
    assert not (tmp_path / "ringkas.db").exists()
    articles = cli.json("demo")
    assert len(articles) > len({article["story_id"] for article in articles}) > 5
    assert "Top stories" in shown
    assert all(article["summary"] and article["title"] in shown for article in articles)


def test_run_once_outlasts_a_passing_failure_and_a_retry_after(cli, portal):
    portal.fault(portal.add().path, status(500), times=1)
    portal.fault((limited := portal.add()).path, status(429, retry_after=1), times=1)
    follow(cli, portal, "antara")

    assert cli.json("run", "--once") == {"analysed": 2, "articles": 2, "problems": []}
    assert portal.times(limited.path)[1] - portal.times(limited.path)[0] >= 1
    cli("status", "--check")


def test_run_once_fails_when_no_feed_can_be_read(cli, portal):
    portal.fault("/rss/terkini.xml", status(403))
    follow(cli, portal, "antara")

    assert "blocked" in cli("run", "--once", code=1).stderr
    assert "Ask the publisher" in cli("status", "--check", code=1).stdout


def test_requests_to_a_site_keep_their_distance(cli, portal):
    for _ in range(4):
        portal.add(publisher="tribun", pages=2)
    follow(cli, portal, "tribun", delay=0.15)

    cli("run", "--once")

    assert portal.count() == 10
    assert min(later - earlier for earlier, later in pairwise(portal.times())) >= 0.15


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_hanging_site_holds_up_neither_other_sites_nor_stopping(cli, portal, number):
    stuck = portal.add()
    portal.fault(stuck.path, hang, times=1)
    with Portal() as other:
        other.add(publisher="tribun")
        sources = portal.settings("antara") + other.settings("tribun")
        cli.config.write_text(f"[fetch]\ndelay_seconds = 0\ntimeout_seconds = 120\n{sources}")
        running = cli.start("run")
        wait_until(lambda: portal.count(stuck.path) and cli("export").stdout)

        assert "already running" in cli("run", "--once", code=1).stderr
        running.send_signal(number)

        assert running.wait(60) == 0
        assert "Traceback" not in running.log.read_text()
        assert cli.json("status")["failures"] == []
        assert cli.json("run", "--once")["analysed"] == 1


def test_retry_lists_and_revives_what_is_parked(cli, portal):
    portal.fault(portal.add().path, status(404), times=1)
    follow(cli, portal, "antara")
    cli("run", "--once")

    assert [one["cause"] for one in cli.json("retry", "--list")] == ["gone"]
    assert cli.json("retry") == {"revived": 1}
    cli("run", "--once")
    assert json.loads(cli("export").stdout)["content"] == "full"


def test_doctor_shows_what_it_extracts_and_stores_nothing(cli, portal, broker):
    post = portal.add()
    follow(cli, portal, "antara")
    cli.env["RINGKAS_BROKER_URL"] = broker.url

    shown = cli("doctor").stdout

    assert post.title in shown
    assert post.paragraphs[0] in shown
    assert cli.json("status")["articles"] == 0


def test_doctor_names_what_is_down_without_its_password(cli):
    cli.env["RINGKAS_BROKER_URL"] = f"redis://:rahasia@127.0.0.1:{free_port()}/0"
    cli.env["RINGKAS_DATABASE_URL"] = f"postgresql://ringkas:rahasia@127.0.0.1:{free_port()}/ringkas"

    checks = cli.json("doctor", code=1)

    assert [check["subject"] for check in checks if not check["ok"]] == ["database", "broker"]
    assert "rahasia" not in json.dumps(checks)


@pytest.mark.parametrize("command", ["worker", "scheduler"])
def test_celery_commands_say_that_they_need_a_broker(cli, command):
    assert "RINGKAS_BROKER_URL" in cli(command, code=2).stderr


@pytest.mark.parametrize(
    "before", ["# mine\n", '# mine\nsources = [{name = "antara"}, {name = "tribun"}]\n[fetch]\n']
)
def test_opml_feeds_join_the_sources_once(cli, tmp_path, before):
    cli.config.write_text(before)
    outlines = "".join(f'<outline text="Antara" xmlUrl="https://kabar.example/{n}.xml"/>' for n in range(2))
    (tmp_path / "feeds.opml").write_text(f"<opml><body>{outlines}</body></opml>")

    assert "2 feed(s)" in cli("sources", "import", "feeds.opml").stdout
    assert "0 feed(s)" in cli("sources", "import", "feeds.opml").stdout

    assert [source["name"] for source in cli.json("sources")] == ["antara", "tribun", "Antara 2", "Antara 3"]
    assert "# mine" in cli.config.read_text()


def test_batch_prune_backup_and_restore_from_the_command_line(cli, tmp_path):
    cli("demo", "--keep", "demo.db")
    cli.env["RINGKAS_DATABASE_URL"] = f"sqlite:///{tmp_path}/demo.db"
    count = cli.json("status")["articles"]

    assert "unknown summary method" in cli("batch", "--method", "best", code=2).stderr
    assert cli.json("batch", "--method", "lead", "--sentences", 1)["done"] == count
    assert cli.json("prune", "--keep-days", 1, "--dry-run")["articles"] == 0
    assert cli.json("backup", "saved.db")["articles"] == count
    before = cli("export").stdout
    cli.env["RINGKAS_DATABASE_URL"] = f"sqlite:///{tmp_path}/new.db"
    cli("restore", "saved.db")

    assert cli("export").stdout == before
    assert "articles analysed" in cli("status").stdout


@pytest.mark.parametrize("command", ["export", "batch"])
def test_a_mistyped_filter_is_named(cli, command):
    (cli.home / "a.csv").write_text("judul,sumber\nPanen kopi naik,kabar\n")
    cli("import", "a.csv")

    assert "'kbar' is not among the stored sources: kabar" in cli(command, "--source", "kbar").stderr


def test_a_spelling_that_the_filters_take_is_not_called_mistyped(cli):
    (cli.home / "a.csv").write_text("judul,sumber\nPanen kopi naik,kabar_desa\n")
    cli("import", "a.csv")

    assert cli("search", "banjir", "--source", "Kabar Desa").stderr == "No articles match.\n"


def test_a_backup_goes_into_a_folder_that_does_not_exist_yet(cli):
    saved = cli.home / cli.json("backup", "backups/")["file"]

    assert saved.is_file() and saved.parent.name == "backups"


def test_retry_does_not_list_as_if_it_had_filtered(cli):
    assert "--list shows all" in cli("retry", "--list", "--source", "antara", code=2).stderr
