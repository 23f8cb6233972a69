"""Stories, digests and rising terms."""

from sqlalchemy import Connection

from storage.filters import Filters
from storage.stories.reading import Story, load_story, top_stories
from storage.stories.summaries import StorySentence, summarize_stories
from storage.stories.trends import rising_terms
from workers.actions.transactions import reading
from workers.stories import periods
from workers.stories.digests import build_digest

make_digest = reading(build_digest)
find_rising_terms = reading(rising_terms)
with_latest_period = reading(periods.with_latest_period)
explain_emptiness = reading(periods.explain_emptiness)


@reading
def list_stories(connection: Connection, filters: Filters, limit: int, offset: int = 0) -> list[Story]:
    """The most widely covered first. With no period: the last 24 hours that have matching articles."""
    return top_stories(connection, periods.with_latest_period(connection, filters), limit, offset)


@reading
def show_story(
    connection: Connection, story_id: int, sentences: int
) -> tuple[Story, tuple[StorySentence, ...]]:
    story = load_story(connection, story_id)
    return story, summarize_stories(connection, [story], sentences)[story.id]
