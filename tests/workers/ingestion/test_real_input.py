"""Real articles in both publishers' markup. `--full` runs 3,000; the short form runs 300."""

import json
import random

import pytest
from sqlalchemy import func, select

from storage.database.schema import open_database
from storage.tables.articles import articles
from tests.support.services import wait_until
from training.corpora import rows

SAME = ("source", "title", "published_at", "text", "content", "section", "summary", "topic", "confidence")


def results(cli):
    exported = [json.loads(line) for line in cli("export").stdout.splitlines()]
    by_url = {row["url"]: {name: row[name] for name in SAME} for row in exported}
    assert len(by_url) == len(exported)
    return by_url


@pytest.mark.slow
def test_both_modes_store_each_article_once_with_the_same_results(
    cli, portal, shared, broker, postgresql, request
):
    count = 3000 if request.config.getoption("--full") else 300
    whole = [row for row in rows("topics_train") if len(row["text"]) > 500]
    posts = portal.add_rows(random.Random(1).sample(whole, count))
    cli.config.write_text("[fetch]\ndelay_seconds = 0\n" + portal.settings())

    def fetches():
        return [portal.count(post.path) / post.pages for post in posts]

    assert cli.json("run", "--once") == {"analysed": count, "articles": count, "problems": []}
    assert cli.json("run", "--once")["analysed"] == 0
    assert set(fetches()) == {1}
    in_process = results(cli)
    assert {(row["content"], bool(row["summary"])) for row in in_process.values()} == {("full", True)}

    url = cli.env["RINGKAS_DATABASE_URL"] = postgresql.new_database()
    cli.env["RINGKAS_BROKER_URL"] = broker.url
    for command in "scheduler", "worker", "worker":
        cli.start(command)
    database = open_database(url)

    def analysed():
        with database.read() as connection:
            return connection.scalar(select(func.count(articles.c.analysed_at)))

    wait_until(lambda: analysed() == count, 300, "the end of the work")
    assert results(cli) == in_process
    assert set(fetches()) == {2}

    assert cli.json("batch", "--method", "lead")["done"] == count
