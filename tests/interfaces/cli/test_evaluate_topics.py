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
