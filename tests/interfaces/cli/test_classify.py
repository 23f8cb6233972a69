COURT = "Jaksa menuntut terdakwa kasus korupsi itu dengan hukuman enam tahun penjara."  # fiction


def test_it_prints_the_topic_and_the_deciding_words(cli):
    first, second, *_ = cli("classify", stdin=COURT).stdout.splitlines()
    assert first.startswith("hukum (")
    assert "terdakwa" in second


def test_json_holds_the_whole_result(cli, tmp_path):
    (tmp_path / "berita.txt").write_text(COURT)
    result = cli.json("classify", "berita.txt", "--title", "Sidang Korupsi")
    assert (result["topic"], result["method"], result["indonesian"]) == ("hukum", "ensemble", True)
    assert result["confidence"] == result["probabilities"]["hukum"]


def test_another_language_is_flagged_and_gets_no_topic(cli):
    done = cli("classify", stdin="The team won the final match of the league, and the coach was pleased.")
    assert done.stdout.startswith("lainnya")
    assert "Indonesian" in done.stderr


def test_no_text_or_no_model_is_an_input_error(cli):
    assert "Error" in cli("classify", stdin=" ", code=2).stderr
    assert "missing.npz" in cli("classify", "--model", "missing.npz", stdin=COURT, code=2).stderr
