from ringkas.topics.model_file import save_model
from ringkas.topics.options import METHODS
from ringkas.topics.training import train_model
from tests.support.topics import examples, rows, write_csv

NEWS = [  # fiction
    ("Hukum", "Jaksa menuntut terdakwa kasus korupsi itu."),
    ("Olahraga", "Gol penyerang itu menentukan hasil laga final."),
    ("Olahraga", "Harga saham dan nilai rupiah menguat di bursa."),
    ("Kelautan", "Polisi menangkap tersangka pencurian perahu."),
]


def test_the_shipped_model_is_scored_as_a_table_and_a_chart(cli, tmp_path):
    done = cli("evaluate", "topics", write_csv(tmp_path / "news.csv", NEWS), "--chart", "scores.svg")
    assert ["shipped", "4", "0.500"] in [line.split()[:3] for line in done.stdout.splitlines()]
    assert "confusion" in done.stdout
    assert "count as errors: kelautan" in done.stderr
    assert "macro-F1" in (tmp_path / "scores.svg").read_text()


def test_the_choice_can_be_narrowed_to_some_topics(cli, tmp_path):
    path = write_csv(tmp_path / "news.csv", NEWS[:2] + NEWS[3:])
    scores = cli.json("evaluate", "topics", path, "--topics", "Hukum, olahraga")["shipped"]
    assert scores["confusion"] == {
        "hukum": {"hukum": 1, "olahraga": 0},
        "olahraga": {"hukum": 0, "olahraga": 1},
    }


def test_a_model_methods_and_stemmers_stand_side_by_side(cli, tmp_path):
    save_model(train_model(examples()).model, tmp_path / "mine.npz")
    lines = [(*row, f"portal{n % 3}") for n, row in enumerate(rows())]
    path = write_csv(tmp_path / "own.csv", lines, header=("topik", "isi", "sumber"))
    options = ("--model", "mine.npz", "-m", "svm,knn", "--stemmer", "porter", "--stemmer", "none")
    scores = cli.json("evaluate", "topics", path, *options, "--group-by", "source")
    assert list(scores) == ["mine.npz", "svm, porter", "svm, none", "knn, porter", "knn, none"]
    assert all(result["accuracy"] > 0.9 for result in scores.values())


def test_a_users_own_categories_are_cross_validated_unasked(cli, tmp_path):
    scores = cli.json("evaluate", "topics", write_csv(tmp_path / "own.csv", rows()))
    assert [name.split(",")[0] for name in scores] == list(METHODS)


def test_each_k_has_a_row(cli, tmp_path):
    path = write_csv(tmp_path / "own.csv", rows())
    scores = cli.json("evaluate", "topics", path, "-m", "knn,svm", "-k", 3, "-k", 5, "--stemmer", "none")
    assert list(scores) == ["knn, none, K=3", "knn, none, K=5", "svm, none"]


def test_the_users_own_labels_are_paired_with_ours_however_the_folds_are_shuffled(cli, tmp_path):
    lines = [(*row, "Kelautan" if n < 8 else row[0].upper()) for n, row in enumerate(rows())]
    path = write_csv(tmp_path / "own.csv", lines, header=("kelas", "isi", "label"))
    options = ("evaluate", "topics", path, "-m", "svm", "--system", "label", "--seed", 7)
    ours, mine = cli.json(*options).values()
    assert (ours["accuracy"], mine["accuracy"]) == (1, 28 / 36)
    assert (ours["test"]["wins"], ours["test"]["p"], ours["versions"]["seed"]) == (8, 2 / 2**8, "7")
    articles = cli.json(*options, "--table", "articles")["articles"]
    assert all(row["label"] == row["predicted by svm, nazief-adriani"] for row in articles)


def test_a_test_file_is_scored_and_its_overlap_with_training_is_named(cli, tmp_path):
    train, test = write_csv(tmp_path / "a.csv", rows()[1:]), write_csv(tmp_path / "b.csv", rows()[:3])
    done = cli("evaluate", "topics", train, "--test", test, "-m", "naive-bayes", "--format", "markdown")
    assert "| naive-bayes | 3 | 1.000 |" in done.stdout
    assert "also training articles: 2" in done.stderr


def test_stored_labels_are_cross_validated(cli, tmp_path):
    cli("import", write_csv(tmp_path / "own.csv", rows()))
    (scores,) = cli.json("evaluate", "topics", "--stored", "-m", "svm").values()
    assert (scores["articles"], scores["accuracy"]) == (36, 1)


def test_the_input_is_never_overwritten(cli, tmp_path):
    path = write_csv(tmp_path / "own.csv", rows())
    assert "overwritten" in cli("evaluate", "topics", path, "-o", "own.csv", code=2).stderr
