"""A scheduled export."""

from storage import exports, runs
from storage.runs import Run
from workers.context import Context
from workers.exporting import article_columns, write_file
from workers.settings.schedules import Export, format_of


def step(context: Context, run: Run) -> str:
    export = Export.model_validate(run.parameters)
    format = export.format or format_of(export.path)
    rows = exports.rows(context.database, export.filters.pinned(run.started_at))
    count = write_file(context.database, rows, article_columns(format), format, export.path)
    with context.database.write() as connection:
        runs.note(connection, run.id, total=count, done=count)
    return f"{count:,} articles written to {export.path}"
