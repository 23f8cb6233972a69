from datetime import tzinfo
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn
from interfaces.cli.stories import print_stories
from interfaces.cli.timeline import print_timeline
from storage.filters import Filters, time_zone
from workers.stories.formats import MOST_SENTENCES, MOST_STORIES

if TYPE_CHECKING:
    from workers.actions.stories import AffairDetails


@with_filters
def command(
    filters: Filters,
    story_id: Annotated[
        int | None, typer.Argument(metavar="[ID]", help="Show the affair of this story, with its timeline.")
    ] = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, max=MOST_STORIES, help="Affairs to list.")
    ] = 20,
    sentences: Annotated[int, typer.Option(min=1, max=MOST_SENTENCES, help="In one affair's summary.")] = 3,
    format: FormatOption = Format.TEXT,
) -> None:
    """List the most widely covered affairs, or follow one.

    An affair is the related stories of one war, case or tournament. With no period, the list is of the last
    24 hours that have matching articles.
    """
    from workers.actions.stories import explain_emptiness, list_affairs, show_affair
    from workers.context import Context
    from workers.stories.rendering import as_data

    context = Context.open()
    filters = in_zone(filters, context.settings)
    if story_id is not None:
        found = show_affair(context, story_id, sentences, filters)
        if format is Format.JSON:
            summary = list(map(as_data, found.summary))
            print_json(as_data(found.affair) | {"summary": summary, "timeline": as_data(found.timeline)})
        else:
            _print_affair(found, time_zone(filters.zone))
        return
    ranking = list_affairs(context, filters, limit)
    if not ranking.affairs:
        warn(explain_emptiness(context, filters))
    if format is Format.JSON:
        print_json(as_data(ranking))
    elif ranking.affairs:
        rows = [
            (str(one.id), len(one.stories), len(one.sources), one.articles, one.topic, one.headline)
            for one in ranking.affairs
        ]
        print_table(("Affair", "Stories", "Sources", "Articles", "Topic", "Headline"), rows)


def _print_affair(found: "AffairDetails", zone: tzinfo) -> None:
    from workers.stories import wording

    affair = found.affair
    say(affair.headline)
    if affair.names:
        say(", ".join(affair.names))
    say(f"{wording.coverage(affair)}, {wording.period(affair.first_at.astimezone(zone), affair.last_at)}\n")
    for sentence in found.summary:
        say(f"- {sentence.text}\n  article {sentence.article_id}, {sentence.url or sentence.source}")
    say()
    print_timeline(found.timeline)
    say()
    print_stories(affair.stories, zone)
