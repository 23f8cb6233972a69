"""A scheduled export."""

from storage import runs
from storage.runs import Run
from workers.context import Context
from workers.exporting import export_file
from workers.settings.schedules import Export


def step(context: Context, run: Run) -> str:
    export = Export.model_validate(run.parameters)
    count = export_file(context.database, export.filters.pinned(run.started_at), export.format, export.path)
    with context.database.write() as connection:
        runs.note(connection, run.id, total=count, done=count)
    return f"{count:,} articles written to {export.path}"
