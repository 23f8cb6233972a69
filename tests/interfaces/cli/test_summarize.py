from ringkas import summarize
from tests.support.fiction import TEXT, TITLE


def test_it_prints_the_librarys_summary(cli):
    assert cli("summarize", "--title", TITLE, stdin=TEXT).stdout.strip() == summarize(TEXT, TITLE).text


def test_explain_gives_each_rounds_table(cli):
    result = cli.json("summarize", "-m", "cosine", "-t", TITLE, "--explain", stdin=TEXT)
    assert [len(table) for table in result["rounds"]] == [7, 6, 5]
    winners = [max(table, key=lambda row: row["score"]) for table in result["rounds"]]
    assert all(row["picked"] for row in winners)
    by_rank = sorted(result["sentences"], key=lambda sentence: sentence["rank"])
    assert [row["index"] for row in winners] == [sentence["index"] for sentence in by_rank]


def test_explain_says_why_a_lower_score_was_picked(cli):
    shown = cli("summarize", "--query", "truk", "--explain", stdin=TEXT).stdout
    assert "Round 3" in shown
    assert "picked: context for another pick" in shown


def test_mistakes_are_named(cli):
    assert "choose from learned" in cli("summarize", "-m", "best", stdin=TEXT, code=2).stderr
    assert cli("summarize", stdin="", code=2).stderr.startswith("Error")


def test_another_language_is_flagged(cli):
    assert (
        "not look Indonesian"
        in cli("summarize", stdin="The bridge was opened by the mayor on Monday.").stderr
    )
