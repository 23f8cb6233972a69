"""`ringkas studies`."""

from typing import Annotated

import typer

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn
from interfaces.cli.writing import FileFormatOption, OutputOption, choose_format, write_out
from ringkas.messages import counted
from storage.filters import Filters, time_zone

app = typer.Typer(help="Manage the article sets in which respondents pick sentences.")

NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="The study's name.")]


@app.callback(invoke_without_command=True)
def _list_by_default(call: typer.Context, format: FormatOption = Format.TEXT) -> None:
    if not call.invoked_subcommand:
        list_(format)


@app.command("list")
def list_(format: FormatOption = Format.TEXT) -> None:
    """Show each study, and how many articles each respondent has done."""
    from workers.actions.studies import list_studies
    from workers.context import Context

    context = Context.open()
    studies = list_studies(context)
    if format is Format.JSON:
        print_json(studies)
    elif not studies:
        say("There is no study yet. Make one with `ringkas studies create NAME`.")
    else:
        zone = time_zone(context.settings.timezone)
        rows = (
            (
                study.name,
                study.created_at.astimezone(zone).date(),
                study.articles,
                ", ".join(f"{one.respondent} {one.done}/{study.articles}" for one in study.respondents)
                or None,
            )
            for study in studies
        )
        print_table(("study", "created", "articles", "respondents"), rows)


@app.command()
@with_filters
def create(
    name: NameArgument,
    filters: Filters,
    size: Annotated[int, typer.Option(help="How many articles.")] = 30,
    format: FormatOption = Format.TEXT,
) -> None:
    """Draw whole articles at random from those that match. All respondents get the same ones."""
    from workers.actions.studies import create_study
    from workers.context import Context

    context = Context.open()
    study = create_study(context, name, in_zone(filters, context.settings), size)
    if study.articles < size:
        warn(f"Only {study.articles:,} whole articles match, so the study has all of them.")
    if format is Format.JSON:
        print_json(study)
    else:
        say(f"Created {study.name}, of {counted(study.articles)}. Respondents take part in `ringkas serve`.")


@app.command()
def export(name: NameArgument, format: FileFormatOption = None, output: OutputOption = None) -> None:
    """Write the picks, in a form that `ringkas evaluate summaries` and `ringkas import` read."""
    from storage.studies.export import COLUMNS, study_rows
    from workers.context import Context

    chosen, context = choose_format(format, output), Context.open()
    rows = study_rows(context.database, name, context.settings.timezone)
    count = write_out(context.database, rows, COLUMNS, chosen, output)
    warn(f"Wrote the picks in {counted(count)}." if count else "Nobody has picked sentences in it yet.")


@app.command()
def withdraw(
    article: Annotated[int, typer.Argument(help="The article's id.")],
    respondent: Annotated[str, typer.Argument(help="The name under which the picks were made.")],
) -> None:
    """Delete one respondent's picks in one article."""
    from workers.actions.studies import withdraw_picks
    from workers.context import Context

    withdraw_picks(Context.open(), article, respondent)
    say(f"The picks of {respondent} in article {article} no longer count.")


@app.command()
def delete(name: NameArgument) -> None:
    """Forget a study. Its picks and corrections stay with their articles."""
    from workers.actions.studies import delete_study
    from workers.context import Context

    delete_study(Context.open(), name)
    say(f"Deleted {name}. Its picks and corrections are kept.")
