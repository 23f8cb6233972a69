"""Analyse: summarize and classify articles. Results, search index, stories and alerts commit together."""

import logging
import time
from collections.abc import Mapping, Sequence
from datetime import timedelta
from pathlib import Path

from sqlalchemy import Connection

from ringkas.analysis import Analysis, analyze
from ringkas.errors import InputError
from ringkas.summaries.options import SummaryOptions
from ringkas.topics.classifier import TopicModel, load_model
from storage.archive import articles, results
from storage.archive.articles import Article
from storage.archive.results import Analysed
from storage.database.connection import now
from storage.queue import claims, jobs, runs
from storage.queue.jobs import Job, JobFailure
from storage.search.index import index_articles
from workers.analysis.scoring import score_results
from workers.context import Context
from workers.display.logs import event
from workers.settings.schedules import Batch
from workers.stories.grouping import assign_stories
from workers.watchlists.matching import queue_alerts

BUNDLE = 100
_MODEL_PAUSE = timedelta(minutes=1)
_TASK_SECONDS = 0.5  # of CPU: very long articles end a turn early, so that fresh news never waits for long


def work(context: Context, claim: claims.Claim) -> None:
    run_id = claim.jobs[0].run_id
    with context.database.quick_read() as connection:
        known = articles.load(connection, [job.subject for job in claim.jobs])
        batch = Batch.model_validate(runs.load(connection, run_id).parameters) if run_id else None
    recipe = batch.analysis if batch else context.settings.analysis
    options = recipe.options
    present = {job: known[job.subject] for job in claim.jobs if job.subject in known}
    made, failures = _analyze_each(present, options, recipe.topic_model)

    with context.database.write() as connection:
        # Articles are locked before their jobs, as by those who revise an article and queue its analysis.
        current = results.unchanged(connection, list(made.values()))
        held = claims.still_held(connection, claim)
        owed = {job.subject for job in claim.jobs if job.id in held}
        kept = [result for result in current if result.article.id in owed]
        results.save(connection, kept, options, current=not (batch and batch.compare))
        score_results(connection, kept)
        if first := [result for result in kept if not result.article.analysed_at]:
            index_articles(connection, [(result.article, result.analysis.document) for result in first])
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
        article, topic = result.article, result.analysis.classification.topic
        level = logging.DEBUG if run_id else logging.INFO
        event("analysed", level, article=article.id, source=article.source, topic=topic, title=article.title)
    for job, why in failures.items():
        event("analyse failed", logging.WARNING, article=job.subject, cause=why.cause, detail=why.detail)


def give_up(connection: Connection, parked: Sequence[Job]) -> None:
    """The article stays stored, without results, until `ringkas retry`."""


def _analyze_each(
    present: Mapping[Job, Article], options: SummaryOptions, model_file: Path | None
) -> tuple[dict[Job, Analysed], dict[Job, JobFailure]]:
    try:
        model = load_model(model_file)
    except InputError as error:
        # The file was moved or damaged while we ran, which is not the articles' fault.
        return {}, dict.fromkeys(present, JobFailure("model", str(error), now() + _MODEL_PAUSE, parked=False))
    made, failures = {}, {}
    end = time.thread_time() + _TASK_SECONDS
    for job, article in present.items():
        try:
            made[job] = Analysed(article, _analyze(article, options, model))
        except InputError as error:
            failures[job] = JobFailure("unusable", str(error), None, parked=True)
        if time.thread_time() > end:
            break
    return made, failures


def _analyze(article: Article, options: SummaryOptions, model: TopicModel) -> Analysis:
    try:
        return analyze(article.sentences or article.text, article.title, options=options, model=model)
    except InputError:
        if not article.title or article.content == "full":
            raise
        # A video's teaser may be empty. Its headline is then all there is to say.
        return analyze([article.title], options=options, model=model)
