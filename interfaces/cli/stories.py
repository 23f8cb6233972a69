from collections.abc import Sequence
from datetime import tzinfo
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn
from storage.filters import Filters, time_zone
from workers.stories.formats import MOST_SENTENCES, MOST_STORIES

if TYPE_CHECKING:
    from storage.stories.reading import Story
    from storage.stories.summaries import StorySentence


@with_filters
def command(
    filters: Filters,
    story_id: Annotated[int | None, typer.Argument(metavar="[ID]", help="Show this story in full.")] = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, max=MOST_STORIES, help="Stories to list.")
    ] = 20,
    sentences: Annotated[int, typer.Option(min=1, max=MOST_SENTENCES, help="In one story's summary.")] = 5,
    format: FormatOption = Format.TEXT,
) -> None:
    """List the most widely covered stories, or show one.

    With no period, the list is of the last 24 hours that have matching articles. `ringkas affairs` lists
    related stories together.
    """
    from workers.actions.stories import explain_emptiness, list_stories, show_story
    from workers.context import Context
    from workers.stories.rendering import story_data

    context = Context.open()
    filters = in_zone(filters, context.settings)
    zone = time_zone(filters.zone)
    if story_id is not None:
        story, summary = show_story(context, story_id, sentences, filters)
        if format is Format.JSON:
            print_json(story_data(story, summary))
        else:
            print_story(story, summary, zone)
        return
    stories = list_stories(context, filters, limit)
    if not stories:
        warn(explain_emptiness(context, filters))
    if format is Format.JSON:
        print_json([story_data(story) for story in stories])
    elif stories:
        print_stories(stories, zone)


def print_stories(stories: Sequence["Story"], zone: tzinfo) -> None:
    rows = [
        (
            str(s.id),
            len(s.sources),
            s.articles,
            f"{s.last_at.astimezone(zone):%Y-%m-%d %H:%M}",
            s.topic,
            s.headline,
        )
        for s in stories
    ]
    print_table(("Story", "Sources", "Articles", "Latest", "Topic", "Headline"), rows)


def print_story(story: "Story", summary: Sequence["StorySentence"], zone: tzinfo) -> None:
    from workers.stories import wording

    say(story.headline)
    say(f"{story.topic} · {wording.period(story.first_at.astimezone(zone), story.last_at)}")
    say(f"{wording.coverage(story)}: {', '.join(f'{name} ({n:,})' for name, n in story.sources.items())}\n")
    for sentence in summary:
        say(f"- {sentence.text}\n  article {sentence.article_id}, {sentence.url or sentence.source}")
    say()
    rows = [
        (
            f"{report.published_at.astimezone(zone):%Y-%m-%d %H:%M}",
            str(report.id),
            report.source,
            (report.title or "-") + (f" (reprint of {report.reprint_of})" if report.reprint_of else ""),
        )
        for report in story.timeline
    ]
    print_table(("Published", "Article", "Source", "Headline"), rows)
    if len(rows) < story.articles:
        warn(f"These are the latest {len(rows):,} of its {story.articles:,} articles.")
