import tomllib

import pytest

from ringkas.topics.classifier import classify
from tests.support.topics import FISHING, rows, write_csv


def test_it_trains_on_a_users_categories_and_says_how_to_switch(cli, tmp_path):
    untidy = [(" Kelautan ", FISHING), ("", FISHING), ("", FISHING), ("langka", FISHING)]
    write_csv(tmp_path / "label.csv", rows() + untidy, header=("Kategori", "Isi"))
    done = cli("train", "label.csv", "--output", "model.npz")
    assert "rows 39-40: it has no label" in done.stderr
    assert "langka (1)" in done.stderr
    assert "Held out" in done.stdout
    settings = tomllib.loads(done.stdout[done.stdout.index("[analysis]") :])
    assert (
        cli.json("classify", "--model", settings["analysis"]["topic_model"], stdin=FISHING)["topic"]
        == "kelautan"
    )


def test_json_gives_the_held_out_scores_of_the_chosen_method(cli, tmp_path):
    write_csv(tmp_path / "label.csv", [(*row, "umum") for row in rows()], header=("Bidang", "Isi", "Rubrik"))
    options = ("--method", "knn", "-k", 3, "--stemmer", "porter", "--map", "label=Bidang")
    report = cli.json("train", "label.csv", "-o", "model.npz", *options)
    assert (report["method"], report["stemmer"], report["setting"]) == ("knn", "porter", {"K": 3})
    assert (report["held_out"]["articles"], report["held_out"]["accuracy"]) == (36, 1)
    assert classify(FISHING, model=report["model"]).model_version == report["version"]


@pytest.mark.parametrize("header", ["Sumber", "Asal Data"])
def test_groups_are_named_by_their_header_in_any_spelling(cli, tmp_path, header):
    grouped = [(*row, f"portal {number % 4}") for number, row in enumerate(rows())]
    write_csv(tmp_path / "label.csv", grouped, header=("Topik", "Isi", header))
    options = ("--method", "naive-bayes", "--folds", 2, "--group-by", header.lower())
    assert cli.json("train", "label.csv", "-o", "model.npz", *options)["held_out"]["articles"] == 36


def test_mistakes_are_named_and_nothing_is_written(cli, tmp_path):
    content = write_csv(tmp_path / "label.csv", rows()).read_bytes()
    write_csv(tmp_path / "bare.csv", rows(), header=("Bidang", "Isi"))
    for arguments, cause in (
        (("label.csv", "-o", "label.csv"), "not a topic model"),
        (("label.csv", "-o", "model.npz", "--method", "bert"), "naive-bayes"),
        (("label.csv", "-o", "model.npz", "--group-by", "crawl"), "no such column"),
        (("bare.csv", "-o", "model.npz"), "--map label=HEADER"),
    ):
        assert cause in cli("train", *arguments, code=2).stderr
    assert (tmp_path / "label.csv").read_bytes() == content
    assert not (tmp_path / "model.npz").exists()
