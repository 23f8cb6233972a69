"""One visit to a site: as many of a claim's requests as fit in the time, and the delay that follows."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from sqlalchemy import Connection

from scraper.failures import FetchError
from storage.database.connection import lock_intake
from storage.queue import claims, jobs, sites
from storage.queue.jobs import Job, JobFailure, Kind
from workers.context import Context
from workers.display.logs import event, redact
from workers.ingestion.retries import site_rest

Answer = TypeVar("Answer")
_SUBJECTS: dict[str, str] = {Kind.POLL: "feed", Kind.CRAWL: "crawl", Kind.FETCH: "article"}


@dataclass
class Visit(Generic[Answer]):
    answers: dict[Job, Answer] = field(default_factory=dict)
    failures: dict[Job, JobFailure] = field(default_factory=dict)


@contextmanager
def visiting(
    context: Context,
    claim: claims.Claim,
    source_names: Mapping[int, str],
    request: Callable[[Job], Answer],
    failure_of: Callable[[FetchError, Job, float], JobFailure],
) -> Iterator[tuple[Connection, Visit[Answer]]]:
    """Make the requests, then open the transaction in which the stage stores the answers and ends their jobs.

    `source_names` has the subjects that still exist. Failures are recorded here, and the jobs that were
    not reached go back to the queue. A long answer may be stored after it, while others visit the site.
    """
    visit = Visit[Answer]()
    rest = 0.0
    end = time.monotonic() + sites.TASK_SECONDS
    for number, job in enumerate(job for job in claim.jobs if job.subject in source_names):
        start = time.monotonic()
        if (
            rest
            or context.stopping.is_set()
            or (number and start + context.client.wait_seconds(claim.site) > end)
        ):
            break
        try:
            if source_names[job.subject] not in context.sources:
                raise FetchError(
                    "source_removed", "the settings have no source {name!r}", name=source_names[job.subject]
                )
            visit.answers[job] = request(job)
        except FetchError as error:
            if context.stopping.is_set():  # the request was cut short on purpose
                break
            visit.failures[job] = failure_of(error, job, time.monotonic() - start)
            rest = site_rest(error, job.failures, context.settings.fetch.retry_seconds)
    wait = context.client.wait_seconds(claim.site)
    delays = [source.delay_seconds for name in source_names.values() if (source := context.sources.get(name))]
    delays = delays or [context.settings.fetch.delay_seconds]  # a delay of 0 would end the site's rate limit

    with context.database.write() as connection:
        lock_intake(connection)
        polled = claim.jobs[0].kind == Kind.POLL
        sites.leave(connection, claim.site, rest=max(rest, wait), delay=max([wait, *delays]), polled=polled)
        held = claims.still_held(connection, claim)
        visit.answers = {job: answer for job, answer in visit.answers.items() if job.id in held}
        visit.failures = {job: failure for job, failure in visit.failures.items() if job.id in held}
        gone = [job for job in claim.jobs if job.subject not in source_names]
        jobs.finish(connection, gone)
        for job, failure in visit.failures.items():
            jobs.fail(connection, job, replace(failure, detail=redact(failure.detail)))
        yield connection, visit
        reached = {*gone, *visit.answers, *visit.failures}
        claims.leave_site(connection, claim, [job for job in claim.jobs if job not in reached])

    for job, failure in visit.failures.items():
        subject = {_SUBJECTS[job.kind]: job.subject}
        outcome = "parked" if failure.parked else "failed"
        event(f"{job.kind} {outcome}", logging.WARNING, **subject, cause=failure.cause, detail=failure.detail)
