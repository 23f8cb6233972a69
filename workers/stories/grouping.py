"""Gives each analysed article its story."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ringkas.stories.grouping import Arrival, Grouping
from ringkas.stories.outlines import outline_of
from ringkas.stories.reprints import fingerprint
from storage.database import now
from storage.results import Analysed
from storage.stories import memory


def assign_stories(connection: Connection, results: Sequence[Analysed]) -> None:
    """Set `story_id` for articles that were just analysed, for the first time or after a revision."""
    present = memory.present_stories(connection, [one.article.id for one in results if one.article.revision])
    arrivals = [_arrival(result, present.get(result.article.id)) for result in results]
    arrivals.sort(key=lambda arrival: (arrival.outline.first, arrival.id))
    prints = {result.article.id: fingerprint(result.analysis.document) for result in results}

    memory.lock(connection)
    keys = set[int]().union(*map(Arrival.all_keys, arrivals))
    grouping = Grouping(memory.load_keys(connection, keys))
    wanted = {story_id for arrival in arrivals for story_id in grouping.candidates(arrival)}
    grouping.stories = memory.load_outlines(connection, wanted.union(present, filter(None, present.values())))
    placed = {arrival.id: grouping.place(arrival) for arrival in arrivals}
    placed |= grouping.gather(memory.free_to_move(connection, grouping.strays))
    memory.save(connection, grouping, placed, prints)


def _arrival(result: Analysed, story_id: int | None) -> Arrival:
    article = result.article
    # What a feed gives is new even without a date. An imported row without one may be from any year.
    dated = article.published_at is not None or article.origin == "feed"
    outline = outline_of(result.analysis.document, article.source, article.dated_at or now(), dated)
    return Arrival(article.id, outline, story_id)
