"""All articles here are fiction."""

import pytest
from sqlalchemy import func, select

from ringkas.errors import InputError
from storage.filters import Filters
from storage.queue.jobs import Kind
from storage.results.kinds import KINDS
from storage.search.details import load_details
from storage.tables.articles import articles
from tests.support.store import add_articles, drain
from workers.runs.starting import plan_batch, start_batch

RICE = {"text": "Harga beras naik di Tanjung Lirih pagi ini. Pedagang menunggu panen bulan depan."}


def run_batch(context, analysis=None, **options):
    run = start_batch(context.database, context.settings, plan_batch(Filters(), analysis or {}, **options))
    drain(context, Kind.RUN, Kind.ANALYSE)
    return run


def test_a_batch_of_one_kind_leaves_the_others_as_they_are(context):
    [article_id] = add_articles(context, RICE)
    with context.database.read() as connection:
        before = load_details(connection, article_id)

    run_batch(context, {"method": "lead"}, only=["topic"])

    with context.database.read() as connection:
        after = load_details(connection, article_id)
    assert after.summaries == before.summaries
    assert after.classifications[0].created_at > before.classifications[0].created_at


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_a_missing_result_is_outdated_until_a_batch_adds_it(context, kind):
    lacking, _ = add_articles(context, RICE, RICE)
    with context.database.write() as connection:
        connection.execute(articles.update().filter_by(id=lacking).values({kind.current_method: None}))

    assert run_batch(context, outdated=True, only=[kind.name]).total == 1

    with context.database.read() as connection:
        assert connection.scalar(select(func.count(kind.current_method))) == 2


def test_an_unknown_kind_is_refused():
    with pytest.raises(InputError, match="'weather' is no kind of result; choose from summary, topic"):
        plan_batch(Filters(), {}, only=["weather"])
