import re

import pytest
from sqlalchemy import inspect

from storage.archive.references import Reference
from storage.evaluation.topics import compare_topics
from storage.filters import Filters
from tests.support.evaluation import ARTICLE, FOOTBALL, RICE, ask, batch, refer, revise, summary_report
from tests.support.manual import ROOT
from tests.support.store import add_articles

MANUAL = "".join((ROOT / "docs/research" / page).read_text() for page in ("evaluate-stored.md", "sql.md"))


@pytest.fixture
def sql(context):
    ids = add_articles(
        context,
        ARTICLE | {"section": "Super Skor", "label": "politik", "region": "bali"},
        FOOTBALL | {"section": "bola", "label": "politik", "source": "tribun"},
        ARTICLE,
    )
    refer(context, *(Reference(one, "imported", "1", RICE[0], [0, 3]) for one in ids))
    batch(context, method="cosine")
    revise(context, ids[-1], RICE[1:], analyse=False)
    return lambda query: ask(context, lambda connection: connection.exec_driver_sql(query).all())


def test_the_manuals_queries_run_and_find_rows(context, sql):
    queries = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
    assert len(queries) >= 3
    for query in queries:
        if query.startswith("INSERT"):
            with context.database.write() as connection:
                assert connection.exec_driver_sql(query).rowcount == 1
        else:
            assert sql(query), query


def test_the_manual_names_every_view_and_column(context):
    with context.database.read() as connection:
        schema = inspect(connection)
        views = schema.get_view_names()
        names = {*views, *(column["name"] for view in views for column in schema.get_columns(view))}
    assert "view_scores" in views
    assert {name for name in names if f"`{name}`" not in MANUAL} == set()


def test_views_give_what_the_reports_give(context, sql):
    report = summary_report(context, by="scope")
    grouped = "GROUP BY scope, method_id ORDER BY scope, method_id"
    assert sql(f"SELECT avg(precision), avg(rouge_2) FROM view_scores {grouped}") == [
        pytest.approx((row.scores["precision"], row.scores["rouge_2"])) for row in report.scores
    ]
    assert sql(f"SELECT avg(compression), avg(redundancy) FROM view_summaries {grouped}") == [
        pytest.approx((row.compression, row.redundancy)) for row in report.traits
    ]
    [sections] = ask(context, compare_topics, Filters(), against=["sections"]).scores
    pairs = sql("SELECT section_topic, topic, count(*) FROM view_topics GROUP BY section_topic, topic")
    assert len(pairs) == 2
    assert all(sections.scores.confusion[truth][guess] == count for truth, guess, count in pairs)


def test_views_show_current_results_of_analysed_articles(sql):
    assert sql("SELECT method, length FROM view_articles") == [("lead", "short")] * 2
    shown = sql(
        "SELECT position, text FROM view_sentences WHERE is_current = 1 AND article_id = 1 ORDER BY 1"
    )
    assert shown == list(enumerate(RICE[:3]))
