"""A scheduled digest."""

from ringkas.messages import Message, counted
from storage.queue import runs
from storage.queue.runs import Run
from workers.actions.exporting import output_file
from workers.context import Context
from workers.settings.digests import DigestSettings
from workers.stories.digests import build_digest
from workers.stories.formats import format_of
from workers.stories.rendering import digest_data, render, subject
from workers.watchlists.deliveries import queue_message


def step(context: Context, run: Run) -> str:
    job = DigestSettings.model_validate(run.parameters)
    with context.database.read() as connection:
        digest = build_digest(
            connection,
            job.filters,
            limit=job.limit,
            sentences=job.sentences,
            title=job.title,
            moment=run.started_at,
        )
    language = job.language or context.settings.language
    outcome = None
    # Mail goes first, so that a full disk does not hold it back. An empty digest is not worth a message.
    if job.destinations and digest.entries:
        text, html = render(digest, "text", language), render(digest, "html", language)
        message = subject(digest, language), text, html, digest_data(digest, language)
        with context.database.write() as connection:
            queue_message(connection, context.settings, job.destinations, run.message_key, *message)
        outcome = Message("queued for {destinations}", destinations=", ".join(job.destinations))
    if job.path:
        with output_file(context.database, job.path) as stream:
            stream.write(render(digest, job.format or format_of(job.path), language).encode())
        written = Message("written to {path}", path=job.path)
        outcome = Message("{queued} and {written}", queued=outcome, written=written) if outcome else written
    with context.database.write() as connection:
        runs.set_counts(connection, run.id, total=len(digest.entries), done=len(digest.entries))
    stories = counted(len(digest.entries), "story", "stories")
    return Message("{stories} {outcome}", stories=stories, outcome=outcome or Message("to send"))
