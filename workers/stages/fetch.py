"""Fetch: replace an article's teaser with its page. Where that fails, the teaser is kept and marked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from scraper.articles import Article as Page
from scraper.articles import fetch_article
from scraper.failures import FetchError
from storage import articles, jobs
from storage.claims import Claim
from storage.jobs import Job, Kind, Setback
from workers.context import Context
from workers.pages import store_pages
from workers.retries import page_setback
from workers.visits import visiting

BUNDLE = 50


def work(context: Context, claim: Claim) -> None:
    with context.database.read() as connection:
        known = articles.load(connection, [job.subject for job in claim.jobs])

    def request(job: Job) -> Page:
        article = known[job.subject]
        return fetch_article(
            context.client, context.sources[article.source], article.url or "", article.title
        )

    def setback(error: FetchError, job: Job, took: float) -> Setback:
        return page_setback(error, job, context.settings.fetch.retry_seconds, took)

    source_names = {article.id: article.source for article in known.values()}
    with visiting(context, claim, source_names, request, setback) as (connection, visit):
        jobs.finish(connection, visit.answers)
        fetched = [(known[job.subject], page) for job, page in visit.answers.items()]
        for name in {article.source for article, _ in fetched}:
            store_pages(
                connection, context.sources[name], [pair for pair in fetched if pair[0].source == name]
            )
        _keep_teasers(
            connection, {job.subject: why.cause for job, why in visit.failures.items() if why.parked}
        )


def give_up(connection: Connection, parked: Sequence[Job]) -> None:
    _keep_teasers(connection, {job.subject: "crash" for job in parked})


def _keep_teasers(connection: Connection, causes: Mapping[int, str]) -> None:
    """An article that is whole already stays so."""
    if not causes:
        return
    teasers = [a for a in articles.load(connection, causes).values() if a.content == "teaser"]
    articles.save(connection, [(a, replace(a, teaser_reason=causes[a.id])) for a in teasers])
    jobs.enqueue(
        connection, Kind.ANALYSE, [a.id for a in teasers if not a.analysed_at and (a.title or a.text)]
    )
