from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.no_matches import explain_no_matches
from interfaces.cli.output import warn
from interfaces.cli.writing import FileFormatOption, OutputOption, choose_format, write_out
from ringkas.messages import counted
from storage.filters import Filters


@with_filters
def command(filters: Filters, format: FileFormatOption = None, output: OutputOption = None) -> None:
    """Write analysed articles as JSON Lines, CSV or xlsx."""
    from storage.archive import exports
    from storage.database.connection import now
    from workers.actions.exporting import article_columns
    from workers.context import Context

    chosen, context = choose_format(format, output), Context.open()
    rows = exports.rows(context.database, in_zone(filters, context.settings).pinned(now()))
    count = write_out(context.database, rows, article_columns(chosen), chosen, output)
    if not count:
        explain_no_matches(context, filters)
    if output:
        warn(f"{counted(count)} written to {output}")
