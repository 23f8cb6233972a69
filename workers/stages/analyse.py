"""Analyse: compute every kind of result. Results, search index, stories and alerts commit together."""

import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import accumulate

from sqlalchemy import Connection

from ringkas.errors import InputError
from storage.archive import articles
from storage.archive.articles import Article
from storage.database.connection import now
from storage.queue import claims, jobs, runs
from storage.queue.jobs import Job, JobFailure
from storage.results import saving
from storage.results.base import Analysed
from storage.results.kinds import load_analysers
from storage.results.topic import TOPIC
from storage.search.index import index_articles
from workers.context import Context
from workers.display.logs import event
from workers.settings.analysis import AnalysisSettings
from workers.settings.schedules import Batch
from workers.stories.grouping import assign_stories
from workers.watchlists.matching import queue_alerts

BUNDLE = 100
_MODEL_PAUSE = timedelta(minutes=1)
# About a second's work. A bundle of very long articles stops early, so that fresh news can go first.
_TASK_CHARACTERS = 600_000


def work(context: Context, claim: claims.Claim) -> None:
    if not context.pool:
        _work(context, claim)
        return
    # Stories depend on the order of their articles, so bundles commit as one process would commit them.
    with context.pool.in_line(claim.jobs[0].id) as wait_for_turn:
        _work(context, claim, wait_for_turn)


def _work(context: Context, claim: claims.Claim, wait_for_turn: Callable[[], object] = lambda: None) -> None:
    run_id = claim.jobs[0].run_id
    with context.database.read() as connection:
        known = articles.load(connection, [job.subject for job in claim.jobs])
        batch = Batch.model_validate(runs.load(connection, run_id).parameters) if run_id else None
    settings, only = (batch.analysis, batch.only) if batch else (context.settings.analysis, ())
    present = {job: known[job.subject] for job in claim.jobs if job.subject in known}
    made, failures = _analyse(context, present, settings, only)

    wait_for_turn()
    with context.database.write() as connection:
        # Lock articles before their jobs, as the other stages do, to avoid a deadlock.
        current = saving.unchanged(connection, list(made.values()))
        held = claims.still_held(connection, claim)
        still_ours = {job.subject for job in claim.jobs if job.id in held}
        kept = [result for result in current if result.article.id in still_ours]
        last_steps = saving.save(connection, kept, only, current=not (batch and batch.compare))
        index_articles(connection, [(result.article, result.document) for result in kept])
        for step in last_steps:
            step()
        if first := [result for result in kept if not result.article.analysed_at]:
            assign_stories(connection, first)
            queue_alerts(connection, context.settings, first)
        stored = {result.article.id for result in kept}
        done = [job for job in claim.jobs if job.subject in stored or job.subject not in known]
        jobs.finish(connection, done)
        failures = {job: failure for job, failure in failures.items() if job.id in held}
        for job, failure in failures.items():
            jobs.fail(connection, job, failure)
        if len(done) + len(failures) < len(claim.jobs):
            claims.release(connection, [claim.holder])
        if run_id:
            runs.count_done(connection, run_id, len(kept))

    context.analysed += len(kept)
    for result in kept:
        article, topic = result.article, None if only else result[TOPIC].topic
        level = logging.DEBUG if run_id else logging.INFO
        event("analysed", level, article=article.id, source=article.source, topic=topic, title=article.title)
    for job, why in failures.items():
        event("analyse failed", logging.WARNING, article=job.subject, cause=why.cause, detail=why.detail)


def give_up(connection: Connection, parked: Sequence[Job]) -> None:
    """The article stays stored, without results, until `ringkas retry`."""


def _analyse(
    context: Context, present: Mapping[Job, Article], settings: AnalysisSettings, only: Collection[str]
) -> tuple[dict[Job, Analysed], dict[Job, JobFailure]]:
    try:
        analysers = load_analysers(settings)
        arguments = present, settings, only
        made, failures = context.pool.call(_compute, *arguments) if context.pool else _compute(*arguments)
    except InputError as error:
        # The file was moved or damaged while we ran, which is not the articles' fault.
        return {}, dict.fromkeys(present, JobFailure("model", str(error), now() + _MODEL_PAUSE, parked=False))
    return {job: replace(one, analysers=analysers) for job, one in made.items()}, failures


def _compute(
    present: Mapping[Job, Article], settings: AnalysisSettings, only: Collection[str]
) -> tuple[dict[Job, Analysed], dict[Job, JobFailure]]:
    """The results leave out their analysers, which cannot be sent to another process."""
    before = accumulate((len(article.text) for article in present.values()), initial=0)
    taken = [job for job, size in zip(present, before, strict=False) if size <= _TASK_CHARACTERS]
    outcomes = saving.analyse([present[job] for job in taken], load_analysers(settings), only)
    made, failures = {}, {}
    for job, outcome in zip(taken, outcomes, strict=True):
        if isinstance(outcome, InputError):
            failures[job] = JobFailure("unusable", str(outcome), None, parked=True)
        else:
            made[job] = replace(outcome, analysers={})
    return made, failures
