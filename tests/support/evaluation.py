"""Short steps for the tests of stored evaluation and studies. The articles are fiction."""

from dataclasses import replace

import pytest

from storage.archive import articles, references
from storage.evaluation.summaries import compare_summaries
from storage.filters import Filters
from storage.queue import jobs
from storage.queue.jobs import Kind
from storage.studies.picks import load_sheet, save_picks
from storage.studies.respondents import invite
from tests.support.store import context_for, drain
from workers.runs.starting import plan_batch, start_batch
from workers.runs.waiting import wait_for_batch

RICE = (
    "Harga beras di Pasar Sukamaju naik tajam pekan ini.",
    "Pedagang menyebut pasokan dari petani berkurang.",
    "Warga terpaksa mengurangi belanja dapur.",
    "Dinas perdagangan akan menggelar operasi pasar.",
    "Stok gudang daerah cukup untuk dua bulan.",
    "Panen raya diperkirakan tiba pada Maret.",
)
ARTICLE = {"title": "Stok gudang cukup hingga panen raya", "text": " ".join(RICE)}
FOOTBALL = {
    "title": "Persatu menang dua gol di final liga",
    "text": "Persatu menang 2-0 dalam pertandingan final liga sepak bola. Striker mencetak dua gol pada "
    "babak kedua. Pelatih memuji kiper dan seluruh pemain. Suporter memenuhi stadion.",
}


@pytest.fixture
def context(database_url):
    """Its summaries are the first three sentences, so that scores can be worked out on paper."""
    opened = context_for(database_url, analysis={"method": "lead"})
    yield opened
    opened.database.close()


def batch(context, filters=None, compare=True, **analysis):
    plan = plan_batch(filters or Filters(), analysis, outdated=False, compare=compare)
    run = start_batch(context.database, context.settings, plan)
    assert wait_for_batch(context, run.id, lambda run: None, here=True).state == "done"


def refer(context, *given):
    with context.database.write() as connection:
        references.save(connection, given)


def revise(context, article_id, sentences, analyse=True):
    with context.database.write() as connection:
        old = articles.load(connection, [article_id])[article_id]
        articles.save(connection, [(old, replace(old, text=" ".join(sentences), sentences=None))])
        jobs.enqueue(connection, Kind.ANALYSE, [article_id])
    if analyse:
        drain(context, Kind.ANALYSE)


def pick(context, article_id, name, picks, study="Uji", topic=None):
    with context.database.write() as connection:
        respondent = invite(connection, study, name)
        revision = load_sheet(connection, respondent, article_id).revision
        save_picks(connection, respondent, article_id, picks, revision, topic)


def ask(context, query, *arguments, **options):
    with context.database.read() as connection:
        return query(connection, *arguments, **options)


def change(context, action, *arguments):
    with context.database.write() as connection:
        return action(connection, *arguments)


def summary_report(context, filters=None, **options):
    return ask(context, compare_summaries, filters or Filters(), **options)


def measured(context, measure, **options):
    """(references, method) -> the mean of one measure."""
    rows = summary_report(context, **options).scores
    return {(row.references, row.method): row.scores[measure] for row in rows}
