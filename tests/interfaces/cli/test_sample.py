import json
from collections import Counter

import pytest

from tests.support.fiction import SENTENCES, TITLE
from tests.support.topics import rows, write_csv
from workers.files.reading import read_records


def read(path):
    return list(read_records(path))


@pytest.fixture
def file(tmp_path):
    lines = [(*row, f"n{n}") for n, row in enumerate(rows()[4:])]
    return write_csv(tmp_path / "a.csv", lines, ("topik", "isi", "catatan"))


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
def test_a_balanced_sample_is_repeatable_and_keeps_the_users_columns(cli, file, ending):
    def draw(seed):
        cli("sample", file, "--balance", "topik", "--size", 12, "--seed", seed, "-o", f"s.{ending}")
        return [(one.label, one.text, one.extra["catatan"]) for one in read(cli.home / f"s.{ending}")]

    first = draw(1)
    assert first == draw(1) != draw(2)
    assert set(Counter(label for label, _, _ in first).values()) == {4}
    assert set(first) < {(one.label, one.text, one.extra["catatan"]) for one in read(file)}


@pytest.mark.parametrize("source", ["news.jsonl", "--stored"])
def test_reports_of_one_event_and_late_reprints_stay_on_one_side(cli, source):
    reports = [
        {"title": f"{TITLE} {extra}", "text": " ".join(SENTENCES[: 4 + n]), "source": f"p{n}", "date": day}
        for n, (extra, day) in enumerate(
            [("", "2026-08-12"), ("Lagi", "2026-08-13"), ("Ulang", "2026-11-20")]
        )
    ]
    others = [{"text": text, "date": f"20{10 + n}-01-15"} for n, (_, text) in enumerate(rows(4))]
    (cli.home / "news.jsonl").write_text("\n".join(map(json.dumps, reports + others)))
    cli("import", "news.jsonl")
    counts = set()
    for seed in range(6):
        cli("sample", source, "--seed", seed, "-o", "a.csv", "--test", "b.csv", "--test-share", 0.5)
        train, test = read(cli.home / "a.csv"), read(cli.home / "b.csv")
        assert len(train) + len(test) == 15
        counts.add(sum(TITLE in (one.title or "") for one in test))
    assert counts == {0, 3}


def test_a_column_that_shares_a_fields_name_is_kept(cli, tmp_path):
    file = write_csv(tmp_path / "b.csv", [("benar", SENTENCES[0], "tebakan")], ("pakar", "isi", "Label"))
    cli("sample", file, "--map", "label=pakar", "-o", "s.csv")
    (one,) = read(cli.home / "s.csv")
    assert (one.label, one.extra) == ("benar", {"original_Label": "tebakan"})


def test_a_short_sample_is_announced(cli, file):
    assert "32 articles, not 50" in cli("sample", file, "--size", 50, "-o", "s.csv").stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--balance label --size 30", "pertanian (8)"),
        ("--balance label --only kelautan,x", "label 'x'"),
        ("--balance x", "it has no x"),
        ("--only a", "--balance"),
        ("--max-words 5", "no article fits"),
        ("--test t.csv --test-share 20", "between 0 and 1"),
        ("--test s.csv", "overwritten"),
    ],
)
def test_a_wrong_design_is_explained(cli, file, options, message):
    assert message in cli("sample", file, "-o", "s.csv", *options.split(), code=2).stderr
    assert not (cli.home / "s.csv").exists()
