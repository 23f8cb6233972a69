"""Fetch: replace an article's teaser with its page. Where that fails, the teaser is kept and marked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from scraper.articles import ExtractedArticle, fetch_article
from scraper.failures import FetchError
from storage.archive import articles
from storage.archive.articles import Article
from storage.queue import jobs
from storage.queue.claims import Claim
from storage.queue.jobs import Job, JobFailure, Kind, Priority
from workers.context import Context
from workers.ingestion.corrections import check_replacement, recheck_later
from workers.ingestion.pages import store_pages
from workers.ingestion.retries import page_failure
from workers.ingestion.sources import source_at
from workers.ingestion.visits import visiting

BUNDLE = 50


def work(context: Context, claim: Claim) -> None:
    with context.database.read() as connection:
        known = articles.load(connection, [job.subject for job in claim.jobs])

    source_names = {article.id: _source_name(context, article) for article in known.values()}

    def request(job: Job) -> ExtractedArticle:
        article = known[job.subject]
        source = context.sources[source_names[article.id]]
        teaser = article.text if article.content == "teaser" else ""
        headline = article.listed_title or article.title
        page = fetch_article(context.client, source, article.url or "", headline, teaser)
        check_replacement(article, page)
        return page

    def failure_of(error: FetchError, job: Job, took: float) -> JobFailure:
        return page_failure(error, job, context.settings.fetch.retry_seconds, took)

    with visiting(context, claim, source_names, request, failure_of) as (connection, visit):
        done = []
        for job, page in visit.answers.items():
            if again := recheck_later(job, known[job.subject], page):
                jobs.fail(connection, job, again)
            else:
                done.append(job)
        jobs.finish(connection, done)
        fetched = [(known[job.subject], page) for job, page in visit.answers.items()]
        for name in {source_names[article.id] for article, _ in fetched}:
            own = [pair for pair in fetched if source_names[pair[0].id] == name]
            store_pages(connection, context.sources[name], own, claim.priority)
        _keep_teasers(
            connection,
            {job.subject: why.cause for job, why in visit.failures.items() if why.parked},
            claim.priority,
        )


def give_up(connection: Connection, parked: Sequence[Job]) -> None:
    _keep_teasers(connection, {job.subject: "crash" for job in parked}, Priority.ARCHIVE)


def _source_name(context: Context, article: Article) -> str:
    """The article's source, looked up by URL if it was renamed while the job was queued."""
    if article.source in context.sources:
        return article.source
    name, source = source_at(article.url or "", context.sources)
    return name if source else article.source


def _keep_teasers(connection: Connection, causes: Mapping[int, str], priority: Priority) -> None:
    """Record why the teasers' pages were not fetched, and queue their analysis. Full articles are skipped."""
    if not causes:
        return
    teasers = [a for a in articles.load(connection, causes).values() if a.content == "teaser"]
    articles.save(connection, [(a, replace(a, teaser_reason=causes[a.id])) for a in teasers])
    jobs.enqueue(
        connection,
        Kind.ANALYSE,
        [a.id for a in teasers if not a.analysed_at and (a.title or a.text)],
        priority=priority,
    )
