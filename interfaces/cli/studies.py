"""`ringkas studies`."""

import sys
from contextlib import nullcontext
from typing import Annotated, Literal

import typer

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn
from interfaces.cli.writing import FileFormatOption, OutputOption, choose_format
from ringkas.errors import InputError
from ringkas.messages import counted
from storage.filters import Filters, time_zone

app = typer.Typer(help="Let respondents pick sentences in a set of articles, and score methods by them.")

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
        say(f"Created {study.name}, of {counted(study.articles)}. Make links with `ringkas studies invite`.")


@app.command()
def invite(
    name: NameArgument,
    respondents: Annotated[list[str], typer.Argument(metavar="RESPONDENT...", help="Their names.")],
    server: Annotated[
        str, typer.Option(help="The address at which respondents reach `ringkas serve`.")
    ] = "http://127.0.0.1:8000",
    renew: Annotated[
        bool, typer.Option("--renew", help="Replace their links. The old ones stop working; answers stay.")
    ] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Print each respondent's personal link. It opens their own sheets and nothing else."""
    from interfaces.web.links import personal_link
    from workers.actions import studies
    from workers.context import Context

    if not server.startswith(("http://", "https://")):
        raise InputError("--server must start with http:// or https://, as in https://berita.example.org")
    context = Context.open()
    invited = [studies.invite(context, name, respondent, renew=renew) for respondent in respondents]
    links = {one.name: personal_link(one.key, server) for one in invited}
    if format is Format.JSON:
        print_json(links)
    else:
        for respondent, link in links.items():
            say(f"{respondent}: {link}")


@app.command()
def scores(
    name: NameArgument,
    without: Annotated[list[str] | None, typer.Option(help="Leave this method out. Repeatable.")] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Score every summary method against this study's picks, and show how far its respondents agree.

    For other settings, significance tests and files, use `ringkas evaluate summaries --study NAME`.
    """
    from interfaces.cli.study_tables import print_scores
    from workers.actions.studies import load_study, score_study
    from workers.context import Context

    context = Context.open()
    found = score_study(context, load_study(context, name), without or ())
    if format is Format.JSON:
        print_json(found)
    else:
        print_scores(found)


@app.command()
def export(
    name: NameArgument,
    per: Annotated[
        Literal["article", "pick"],
        typer.Option(help="A row for each article, or for each respondent and picked sentence."),
    ] = "article",
    format: FileFormatOption = None,
    output: OutputOption = None,
) -> None:
    """Write the picks. `ringkas evaluate summaries` and `ringkas import` read the rows per article."""
    from workers.actions.exporting import output_file
    from workers.actions.studies import export_study, load_study
    from workers.context import Context

    chosen, context = choose_format(format, output), Context.open()
    study = load_study(context, name)
    to_file = output_file(context.database, output) if output and str(output) != "-" else None
    with to_file or nullcontext(sys.stdout.buffer) as stream:
        count = export_study(context, study, per, chosen, stream)
    warn(f"Wrote the picks in {counted(count)}." if count else "Nobody has picked sentences in it yet.")


@app.command()
def withdraw(
    article: Annotated[int, typer.Argument(help="The article's id.")],
    respondent: Annotated[str, typer.Argument(help="The name under which the picks were made.")],
    study: Annotated[
        str | None, typer.Option(help="Which study, if they answered the article in several.")
    ] = None,
) -> None:
    """Delete one respondent's answer in one article."""
    from workers.actions.studies import withdraw_picks
    from workers.context import Context

    withdraw_picks(Context.open(), article, respondent, study)
    say(f"The picks of {respondent} in article {article} no longer count{f' in {study}' if study else ''}.")


@app.command()
def delete(name: NameArgument) -> None:
    """Delete a study, its links and its topic answers. Its picks stay as references of their articles."""
    from workers.actions.studies import delete_study
    from workers.context import Context

    delete_study(Context.open(), name)
    say(f"Deleted {name}, with its links and topic answers. Its picks and corrections are kept.")
