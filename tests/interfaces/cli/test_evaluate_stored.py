import json
from contextlib import closing
from itertools import islice

import pytest

from ringkas.evaluation.summaries import MEASURES
from storage.archive.references import Reference
from tests.support.evaluation import ARTICLE, FOOTBALL, RICE, batch, refer
from tests.support.store import add_articles, context_for
from training.corpora import rows


def test_an_empty_store_says_how_to_fill_it(cli):
    assert "ringkas import FILE" in cli("evaluate", "stored").stderr
    done = cli("evaluate", "stored", "topics", "--source", "antara", "--format", "json")
    assert json.loads(done.stdout)["topics"]["models"] == []
    assert "matches these filters" in done.stderr


def test_tables_and_charts(cli):
    context = context_for(cli.env["RINGKAS_DATABASE_URL"], analysis={"method": "lead"})
    with closing(context.database):
        first, _ = add_articles(context, ARTICLE | {"section": "nasional"}, FOOTBALL | {"section": "bola"})
        batch(context, method="cosine")
        refer(context, Reference(first, "publisher", text=" ".join(RICE[:3])))
    shown = " ".join(cli("evaluate", "stored", "--by", "source", "--chart", "summaries.svg").stdout.split())
    assert "antara lead 1 0 - - - 1.000 1.000 1.000" in shown
    assert "On the articles that all 2 share." in shown
    assert "Sections that name no topic: nasional (1)." in shown
    assert "ROUGE-1 by source" in (cli.home / "summaries.svg").read_text()

    assert "ROUGE" not in cli("evaluate", "stored", "topics", "--chart", "topics.svg").stdout
    assert "against sections" in (cli.home / "topics.svg").read_text()
    assert "cannot group by 'year'" in cli("evaluate", "stored", "--by", "year", code=2).stderr
    assert "with --model" in cli("evaluate", "stored", "topics", "--method", "svm", code=2).stderr


@pytest.mark.slow
def test_stored_scores_agree_with_those_from_the_file(cli, shared, database_url):
    """Split and unsplit texts, with written references, picks or both."""
    split = list(islice(rows("summaries_train"), 30))
    given = [
        *split[:20],
        *({"sentences": row["sentences"], "extractive": [*row["extractive"], [1, 2]]} for row in split[20:]),
        *(
            {"title": row["title"], "text": " ".join(row["sentences"]), "summary": row["summary"]}
            for row in islice(rows("summaries_detik"), 10)
        ),
    ]
    (cli.home / "gold.jsonl").write_text("".join(json.dumps(row) + "\n" for row in given))
    cli.env["RINGKAS_DATABASE_URL"] = database_url
    cli("import", "gold.jsonl")
    for method in ("lead", "tf-idf-df"):
        cli("batch", "--compare", "--method", method)

    stored = cli.json("evaluate", "stored", "summaries")["summaries"]["scores"]
    from_file = cli.json("evaluate", "summaries", "gold.jsonl")["methods"]
    assert [(row["method"], row["articles"], row["picked_articles"]) for row in stored] == [
        (method, 40, 30) for method in ("learned", "lead", "tf-idf-df")
    ]
    for row in stored:
        expected = {measure: from_file[row["method"]]["scores"][measure]["mean"] for measure in MEASURES}
        assert row["scores"] == pytest.approx(expected, abs=1e-9)
