from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.no_matches import warn_of_pending_names
from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn
from ringkas.errors import InputError
from ringkas.messages import counted
from ringkas.tone.labels import TONES
from storage.filters import Filters

if TYPE_CHECKING:
    from storage.names.counts import Named
    from storage.names.profile import NameProfile
    from storage.names.speakers import Statement

app = typer.Typer()

NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="As it is written, or its id.")]
Limit = Annotated[int, typer.Option("--limit", "-n", min=1, max=10_000, help="How many to list.")]
_DAYS_SHOWN = 14


@app.callback(invoke_without_command=True)
@with_filters
def list_all(
    invocation: typer.Context,
    filters: Filters,
    kind: Annotated[str | None, typer.Option(help="`person`, `organization` or `place`.")] = None,
    find: Annotated[str | None, typer.Option(help="Only names that contain these words.")] = None,
    limit: Limit = 15,
    format: FormatOption = Format.TEXT,
) -> None:
    """List the people, organizations and places in the news."""
    if invocation.invoked_subcommand:
        if filters.given() or kind or find:
            raise InputError(f"give the options after `{invocation.invoked_subcommand}`")
        return
    from workers.actions.names import list_names
    from workers.context import Context

    context = Context.open()
    filters = in_zone(filters, context.settings)
    found = list_names(context, filters, kind=kind, find=find, limit=limit, exact=True)
    if format is Format.JSON:
        print_json(found)
    elif found.names:
        _print_names(sorted(found.names, key=lambda one: one.entity.kind))
    if not found.names:
        warn("No names were found.")
    warn_of_pending_names(context)


@app.command()
@with_filters
def show(name: NameArgument, filters: Filters, format: FormatOption = Format.TEXT) -> None:
    """Show one name's volume, tone, stories and quotations, and who appears with it."""
    from workers.actions.names import find_name, show_entity
    from workers.context import Context

    context = Context.open()
    filters = in_zone(filters, context.settings)
    profile = show_entity(context, find_name(context, name).id, filters, exact=True)
    if format is Format.JSON:
        print_json(profile)
    else:
        _print_profile(profile)
    warn_of_pending_names(context)


@app.command()
@with_filters
def quotes(
    filters: Filters,
    limit: Limit = 10,
    each: Annotated[int, typer.Option(min=0, max=1000, help="Quotations for each speaker.")] = 3,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show who was quoted in the matching articles, and what they said."""
    from workers.actions.names import who_was_quoted
    from workers.context import Context

    context = Context.open()
    speakers = who_was_quoted(context, in_zone(filters, context.settings), limit=limit, each=each)
    if format is Format.JSON:
        print_json(speakers)
    for one in speakers if format is Format.TEXT else ():
        say(f"{', '.join(filter(None, (one.entity.name, one.role)))}: {counted(one.articles)}")
        _print_statements(one.statements)
    if not speakers:
        warn("Nobody is quoted by name in the matching articles.")
    warn_of_pending_names(context)


@app.command()
def merge(
    name: NameArgument, into: Annotated[str, typer.Argument(help="The name to keep, or its id.")]
) -> None:
    """Count one name's articles under another, from now on."""
    from workers.actions.names import find_name, merge_names
    from workers.context import Context

    context = Context.open()
    merged = find_name(context, name)
    entity = merge_names(context, merged.id, find_name(context, into).id)
    say(f"{merged.reference} is now a name of {entity.reference}.")


@app.command()
def separate(name: NameArgument) -> None:
    """Make a name stand by itself, from now on."""
    from workers.actions.names import find_name, separate_name
    from workers.context import Context

    context = Context.open()
    say(f"{separate_name(context, find_name(context, name).id).reference} now stands by itself.")


def _print_names(listed: "Sequence[Named]", title: str | None = None) -> None:
    rows = [(n.entity.id, n.entity.name, n.entity.kind, n.entity.region_name, n.articles) for n in listed]
    if rows:
        print_table(("id", "name", "kind", "region", "articles"), rows, title)


def _print_profile(profile: "NameProfile") -> None:
    entity = profile.entity
    say(" · ".join(filter(None, (entity.reference, entity.kind, profile.role, entity.region_name))))
    if profile.other_names:
        say("Also: " + ", ".join(other.reference for other in profile.other_names))
    if entity.ambiguous:
        say("These articles give only this one word, so they may be about different people.")
    say(
        f"In {counted(profile.articles)}: the subject of {profile.about:,}, quoted in {profile.quoted_in:,}\n"
    )
    if profile.days:
        rows = [
            (day, sum(its.values()), *(its.get(tone, 0) for tone in TONES))
            for day, its in profile.days.items()
        ]
        print_table(("day", "articles", *TONES), rows[-_DAYS_SHOWN:], "The latest days")
    if profile.stories:
        stories = [(one.id, one.articles, one.headline) for one in profile.stories]
        print_table(("story", "articles", "headline"), stories, "Top stories")
    _print_names(profile.companions, "Appears with")
    _print_names(profile.speakers, "Quoted in these articles")
    if profile.statements:
        say("Latest quotations")
        _print_statements(profile.statements)


def _print_statements(statements: "Sequence[Statement]") -> None:
    for one in statements:
        said = f"“{one.text}”" if one.direct else one.text
        say(f"  {said} [{one.article_id}, {one.source}, {one.dated_at:%Y-%m-%d}]")
    say()
