from typing import TYPE_CHECKING

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn
from ringkas.messages import counted
from storage.filters import Filters

if TYPE_CHECKING:
    from storage.stories.timeline import Timeline


@with_filters
def command(filters: Filters, format: FormatOption = Format.TEXT) -> None:
    """Show one or two developments a day, and what is new since yesterday.

    With no period, it covers the two weeks up to the newest matching article.
    """
    from workers.actions.stories import explain_emptiness, make_timeline
    from workers.context import Context
    from workers.stories.rendering import as_data

    context = Context.open()
    filters = in_zone(filters, context.settings)
    timeline, _ = make_timeline(context, filters)
    if not timeline.days:
        warn(explain_emptiness(context, filters))
    if format is Format.JSON:
        print_json(as_data(timeline))
    elif timeline.days:
        print_timeline(timeline)


def print_timeline(timeline: "Timeline") -> None:
    new = counted(timeline.new_total, "story", "stories")
    say(f"New since yesterday ({timeline.new_since:%Y-%m-%d %H:%M}): {new}")
    for story in timeline.new:
        say(f"- {story.headline} (story {story.id})")
    say()
    rows = [
        (str(day.day), str(one.story.id), one.story.articles, one.story.headline)
        for day in timeline.days
        for one in day.developments
    ]
    print_table(("Day", "Story", "Articles", "Development"), rows)
    if timeline.cut:
        warn(f"These are the latest {len(timeline.days)} days with articles; give --until for earlier ones.")
