from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.output import warn
from ringkas.messages import LanguageCode, counted
from storage.filters import Filters
from workers.reports.formats import format_of


@with_filters
def command(
    filters: Filters,
    output: Annotated[
        list[Path],
        typer.Option("--output", "-o", help="A .pdf, .docx, .xlsx or .html file. May be repeated."),
    ],
    watchlist: Annotated[
        str | None, typer.Option(help="Take the search, subject and rivals from it.")
    ] = None,
    subject: Annotated[str | None, typer.Option(help="Judge tone towards this name.")] = None,
    versus: Annotated[list[str] | None, typer.Option(help="A rival's query. May be repeated.")] = None,
    title: Annotated[str | None, typer.Option(help="In place of `Media Monitoring Report`.")] = None,
    logo: Annotated[Path | None, typer.Option(help="An image. Default: the `logo` setting.")] = None,
    language: Annotated[
        LanguageCode | None, typer.Option(case_sensitive=False, help="Default: the `language` setting.")
    ] = None,
) -> None:
    """Write a media report on a query or watchlist, by default for a week."""
    from workers.actions.exporting import output_file
    from workers.actions.reports import for_watchlist, make_report, report_file
    from workers.actions.searching import unquoted_names
    from workers.actions.stories import explain_emptiness
    from workers.context import Context
    from workers.reports.request import ReportRequest

    formats = {path: format_of(path) for path in output}
    context = Context.open()
    filters = in_zone(filters, context.settings)
    request = ReportRequest(filters, subject, tuple(versus or ()), title=title, logo=logo, language=language)
    report = make_report(context, for_watchlist(context, watchlist, request) if watchlist else request)
    total = report.figures.total
    for name in unquoted_names(context, [total.filters.query, *report.request.rivals]):
        warn(f"Each word of {name} is matched by itself. For the name alone, write '\"{name}\"'.")
    if not total.matches:
        warn(explain_emptiness(context, total.filters))
    elif total.without_tone:
        warn("Some articles have no tone yet. `ringkas batch --outdated` adds it, with names and quotations.")
    for path, format in formats.items():
        with output_file(context.database, path) as stream:
            stream.write(report_file(report, format).content)
        warn(f"Report of {counted(total.matches)} written to {path}")
