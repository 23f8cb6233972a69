import json
import re
from contextlib import closing

import pytest
from openpyxl import load_workbook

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


def test_the_workbook_lists_each_pick_as_the_page_numbers_it_and_still_imports(cli, store):
    long = (
        "Pedagang di pasar induk menyebut " + "pasokan dari petani terus berkurang dan " * 12 + "harga naik."
    )
    [article] = add_articles(store, ARTICLE | {"text": " ".join([*RICE, long])})
    change(store, create_study, "Uji", Filters())
    pick(store, article, "Ani", [0, 1, 2])
    pick(store, article, "Budi", [3, 4, 6], topic="hukum")
    revise(store, article, [*RICE[1:], long])

    cli("studies", "export", "Uji", "--output", "picks.xlsx")

    header, *rows = load_workbook(cli.home / "picks.xlsx")["picks"].values
    assert rows[0] == ("Ani", 1, article, ARTICLE["title"], None, RICE[0], "outdated", None)
    assert [row[4:] for row in rows[3:]] == [
        (number, text, "current", "hukum") for number, text in ((3, RICE[3]), (4, RICE[4]), (6, long))
    ]
    lines = cli("studies", "export", "Uji", "--per", "pick").stdout.splitlines()
    assert [json.loads(line) for line in lines] == [dict(zip(header, row, strict=True)) for row in rows]
    [record] = read_records(cli.home / "picks.xlsx")
    assert (record.picks, record.label, record.tags) == (((2, 3, 5),), None, ())


def test_links_and_scores(cli, store):
    rice, football = add_articles(store, ARTICLE | {"label": "Ekonomi"}, FOOTBALL)
    change(store, create_study, "Uji", Filters())
    links = cli.json("studies", "invite", "uji", "Ani", "Budi", "--server", "https://berita.example/")
    assert (
        re.fullmatch(r"https://berita.example/respond/\w{32}", links["Ani"]) and links["Ani"] != links["Budi"]
    )
    pick(store, rice, "Ani", [0, 1, 2], topic="ekonomi")
    pick(store, rice, "Budi", [0, 1, 3], topic="sosial")
    pick(store, football, "Ani", [0, 1, 3], topic="olahraga")

    scores = cli.json("studies", "scores", "Uji", "--without", "dice")

    experiment = cli.json("evaluate", "summaries", "--study", "Uji")["methods"]
    assert {name: row["scores"]["f"] for name, row in scores["methods"].items()} == {
        name: pytest.approx(row["scores"]["f"]["mean"]) for name, row in experiment.items() if name != "dice"
    }
    assert (scores["people"]["articles"], scores["methods"]["lead"]["articles"]) == (1, 2)
    assert scores["sentence_agreement"] == {"kappa": pytest.approx(1 / 3), "items": 6}
    assert [(row["answers"], row["labelled"], row["same_as_label"]) for row in scores["topics"]] == [
        (2, 1, 1),
        (1, 1, 0),
    ]
    assert "1 article that only one of them has done" in cli("studies", "scores", "Uji").stdout
