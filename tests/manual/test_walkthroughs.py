"""The two walk-throughs, from the reader's file to the tables, on an empty store."""

import re
import shlex
from contextlib import closing

from openpyxl import load_workbook

from tests.support.manual import ROOT
from tests.support.manual_files import write_files
from workers.actions import studies
from workers.context import Context
from workers.settings.loading import parse_settings


def blocks(page):
    return re.findall(r"```sh\n(.*?)```", (ROOT / "docs/research" / page).read_text(encoding="utf-8"), re.S)


def run(cli, block):
    for line in block.replace("\\\n", "").splitlines():
        program, *arguments = shlex.split(line)
        if program == "export":
            cli.env.update(pair.split("=") for pair in arguments)
        else:
            cli(*arguments)


def sheet(cli, name):
    header, *rows = load_workbook(cli.home / "results.xlsx")[name].values
    return [dict(zip(header, row, strict=True)) for row in rows]


def pick_sentences(folder, choices):
    settings = parse_settings(f"sources = []\ndatabase_url = 'sqlite:///{folder}/skripsi.db'")
    context = Context.open(settings)
    with closing(context.database):
        (study,) = studies.list_studies(context)
        for name, picked in choices.items():
            respondent = studies.invite(context, study.name, name)
            while article := studies.next_article(context, respondent):
                revision = studies.load_sheet(context, respondent, article).revision
                studies.save_picks(context, respondent, article, picked, revision)


def test_the_mmr_study(cli):
    write_files(cli.home)
    preparing, scoring = blocks("mmr-study.md")
    run(cli, preparing)
    pick_sentences(cli.home, {"Ani": [0, 1, 2], "Budi": [0, 1, 3], "Citra": [0, 2, 3]})
    run(cli, scoring)

    scores = {row["method"]: row for row in sheet(cli, "scores")}
    assert list(scores) == ["jaccard", "dice", "cosine", "tf-idf-df", "lead", "textrank", "lexrank"]
    assert (scores["lead"]["articles"], round(scores["lead"]["F"], 3)) == (30, 0.778)
    assert len(sheet(cli, "articles")) == 30 * 7
    assert all((cli.home / name).stat().st_size for name in ("steps.xlsx", "results.tex", "lambda.png"))


def test_the_classification_study(cli):
    write_files(cli.home)
    for block in blocks("classification-study.md"):
        run(cli, block)

    scores = sheet(cli, "scores")
    assert [row["method"] for row in scores] == ["naive-bayes"] * 2 + ["knn"] * 2 + ["svm"] * 2
    assert all(row["accuracy"] > 0.9 and row["articles"] < 12 for row in scores)
    assert {row["baseline"] for row in sheet(cli, "significance")} == {"svm, nazief-adriani"}
    assert all((cli.home / name).stat().st_size for name in ("steps.xlsx", "results.tex", "k.png"))
