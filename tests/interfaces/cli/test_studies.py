import json
from contextlib import closing

import pytest

from storage.filters import Filters
from storage.studies.sets import create_study
from tests.support.evaluation import ARTICLE, FOOTBALL, RICE, change, measured, pick, revise
from tests.support.store import add_articles, context_for
from workers.files.reading import read_records


@pytest.fixture
def store(cli):
    context = context_for(cli.env["RINGKAS_DATABASE_URL"], analysis={"method": "lead"})
    with closing(context.database):
        yield context


def test_studies_are_created_listed_and_deleted(cli, store):
    assert "ringkas studies create" in cli("studies").stdout
    article, _ = add_articles(store, ARTICLE, FOOTBALL | {"source": "tribun"})
    assert "Only 1 whole" in cli("studies", "create", "Uji", "--source", "antara", "--size", "5").stderr
    pick(store, article, "Ani", [0, 1, 2])
    assert "Ani 1/1" in cli("studies").stdout
    assert cli.json("studies", "list")[0]["respondents"] == [{"respondent": "Ani", "done": 1, "outdated": 0}]
    cli("studies", "withdraw", article, "ani")
    assert cli.json("studies")[0]["respondents"] == [{"respondent": "Ani", "done": 0, "outdated": 0}]
    cli("studies", "delete", "Uji")
    assert "no study named 'Uji'" in cli("studies", "export", "Uji", "-o", "picks.csv", code=1).stderr
    assert not (cli.home / "picks.csv").exists()


def test_an_export_keeps_outdated_picks_apart(cli, store):
    article, _ = add_articles(store, ARTICLE, FOOTBALL)
    change(store, create_study, "Uji", Filters())
    pick(store, article, "Ani", [0, 1, 2])
    pick(store, article, "Budi", [3, 4, 5])
    revise(store, article, RICE[1:])
    row = json.loads(cli("studies", "export", "Uji").stdout)
    assert (row["sentences"], row["respondents"], row["extractive"]) == (
        list(RICE[1:]),
        ["Budi"],
        [[2, 3, 4]],
    )
    assert row["outdated_picks"] == {"Ani": list(RICE[:3])}


def test_an_export_gives_the_same_scores_from_the_file_and_in_another_store(cli, store):
    name = "picks.csv"
    rice, football = add_articles(store, ARTICLE, FOOTBALL)
    change(store, create_study, "Uji", Filters())
    pick(store, rice, "Ani", [0, 1, 5])
    pick(store, rice, "Budi", [2, 3, 4])
    pick(store, football, "Ani", [0, 1, 3])
    expected = pytest.approx((1 / 2 + 2 / 3) / 2)
    assert measured(store, "f") == {("respondent", "lead"): expected}

    for path in (name, "picks.jsonl", "picks.xlsx"):
        cli("studies", "export", "Uji", "--output", path)
        picks = {record.title: record.picks for record in read_records(cli.home / path)}
        assert picks == {ARTICLE["title"]: ((0, 1, 5), (2, 3, 4)), FOOTBALL["title"]: ((0, 1, 3),)}
    from_file = cli.json("evaluate", "summaries", name, "--method", "lead")
    assert from_file["methods"]["lead"]["scores"]["f"]["mean"] == expected
    cli.env["RINGKAS_DATABASE_URL"] = f"sqlite:///{cli.home}/other.db"
    cli.config.write_text('sources = []\n[analysis]\nmethod = "lead"\n')
    cli("import", name)
    assert cli.json("evaluate", "stored", "summaries")["summaries"]["scores"][0]["scores"]["f"] == expected
