from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.output import say, warn
from ringkas.messages import LanguageCode
from storage.filters import Filters
from workers.stories.formats import MOST_SENTENCES, MOST_STORIES, DigestFormat, format_of


@with_filters
def command(
    filters: Filters,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, max=MOST_STORIES, help="Entries.")] = 10,
    sentences: Annotated[int, typer.Option(min=1, max=MOST_SENTENCES, help="At most, for each story.")] = 3,
    title: Annotated[str | None, typer.Option(help="In place of `Top stories`.")] = None,
    format: Annotated[
        DigestFormat | None,
        typer.Option("--format", "-f", case_sensitive=False, help="Default: by the file's ending, or text."),
    ] = None,
    language: Annotated[
        LanguageCode | None, typer.Option(case_sensitive=False, help="Default: the `language` setting.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")] = None,
) -> None:
    """Summarize the top stories of a period, by default 24 hours."""
    from workers.actions.exporting import output_file
    from workers.actions.stories import explain_emptiness, make_digest
    from workers.context import Context
    from workers.stories.rendering import render

    path = None if str(output) == "-" else output
    format = format or (format_of(path) if path else DigestFormat.TEXT)
    context = Context.open()
    filters = in_zone(filters, context.settings)
    digest = make_digest(context, filters, limit=limit, sentences=sentences, title=title)
    if not digest.entries:
        warn(explain_emptiness(context, filters))
    text = render(digest, format, language or context.settings.language)
    if path:
        with output_file(context.database, path) as stream:
            stream.write(text.encode())
        warn(f"Digest written to {path}")
    else:
        say(text.rstrip())
