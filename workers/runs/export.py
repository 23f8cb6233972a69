"""A scheduled export."""

from ringkas.messages import Message, counted
from storage.archive import exports
from storage.queue import runs
from storage.queue.runs import Run
from workers.actions.exporting import article_columns, output_file
from workers.context import Context
from workers.files.formats import format_of
from workers.files.writing import write_rows
from workers.settings.schedules import Export


def step(context: Context, run: Run) -> str:
    export = Export.model_validate(run.parameters)
    format = export.format or format_of(export.path)
    rows = exports.rows(context.database, export.filters.pinned(run.started_at))
    with output_file(context.database, export.path) as stream:
        count = write_rows(rows, article_columns(format), format, stream)
    with context.database.write() as connection:
        runs.set_counts(connection, run.id, total=count, done=count)
    return Message("{articles} written to {path}", articles=counted(count), path=export.path)
