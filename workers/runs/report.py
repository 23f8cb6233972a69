"""A scheduled report."""

from ringkas.messages import Message, counted
from storage.queue import runs
from storage.queue.runs import Run
from workers.actions.exporting import output_file
from workers.actions.reports import for_watchlist, make_report, queue_report, report_file
from workers.context import Context
from workers.reports.formats import format_of
from workers.settings.reports import ReportSettings


def step(context: Context, run: Run) -> str:
    """A report with no articles is sent too: its reader is waiting for it, and a quiet week is news."""
    job = ReportSettings.model_validate(run.parameters)
    request = for_watchlist(context, job.watchlist, job.request()) if job.watchlist else job.request()
    report = make_report(context, request, run.started_at)
    outcome = None
    if job.destinations:
        # The same at every attempt, so that a run that is repeated after a crash sends nothing twice.
        queue_report(
            context, report, job.formats, job.destinations, f"report-{run.id}-{run.started_at:%Y%m%dT%H%M%S}"
        )
        outcome = Message("queued for {destinations}", destinations=", ".join(job.destinations))
    if job.path:
        with output_file(context.database, job.path) as stream:
            stream.write(report_file(report, format_of(job.path)).content)
        written = Message("written to {path}", path=job.path)
        outcome = Message("{queued} and {written}", queued=outcome, written=written) if outcome else written
    matches = report.figures.total.matches
    with context.database.write() as connection:
        runs.set_counts(connection, run.id, total=matches, done=matches)
    return Message("a report of {articles} {outcome}", articles=counted(matches), outcome=outcome)
