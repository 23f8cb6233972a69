import pytest


@pytest.fixture
def words(tmp_path):
    def write(text, name="words.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "word\troot\tcount\nmembeli\tbeli\t1000\nbeli\tbeli\t2999\nnan\tnan\t1\n"),
        ("b.csv", "membeli,beli,1000\nbeli,beli,2999\nnan,nan\n"),
        (
            "c.csv",
            "Daftar kata\n\nJumlah;Kata Dasar;Kata\n1.000;beli;Membeli \n2.999;beli;beli\n1,0;nan;nan\n",
        ),
    ],
)
def test_scores_every_method_however_the_file_is_laid_out(cli, words, name, text):
    methods = cli.json("evaluate", "stems", words(text, name))["methods"]
    assert list(methods) == ["nazief-adriani", "first-match", "porter", "none"]
    assert methods["none"]["token_accuracy"] == 0.75
    assert methods["nazief-adriani"] == {
        "type_accuracy": 1,
        "token_accuracy": 1,
        "words": 3,
        "stems": 2,
        "words_per_class": 1.5,
        "index_compression": pytest.approx(1 / 3),
    }


def test_prints_the_chosen_methods_and_saves_a_chart(cli, words, tmp_path):
    file = words("hasil,masukan\nbeli,membeli\n")
    columns = ("--map", "word=masukan", "--map", "root=hasil")
    table = cli("evaluate", "stems", file, *columns, "-m", "porter", "--chart", "stems.svg").stdout
    assert "porter 1.000 1.000 1 1 1.000 0.000" in " ".join(table.split())
    assert "none" not in table
    assert "<svg" in (tmp_path / "stems.svg").read_text()


def test_names_the_rows_that_it_leaves_out(cli, words):
    done = cli("evaluate", "stems", words("word,root,count\ndibeli,beli,2\ndijual,,1\nbeli,beli,1.5\n"))
    assert "on 1 rows" in done.stdout
    assert "row 3: a row needs a word and its root" in done.stderr
    assert "row 4: the count '1.5' is not a whole number" in done.stderr


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", (), "empty"),
        ("word,root\n", (), "no words"),
        ("dibeli,beli\n", ("-m", "sastrawi"), "no stemmer 'sastrawi'"),
        ("dibeli,beli\n", ("--map", "word"), "FIELD=HEADER"),
    ],
)
def test_refuses_what_it_cannot_score(cli, words, text, options, cause):
    assert cause in cli("evaluate", "stems", words(text), *options, code=2).stderr
