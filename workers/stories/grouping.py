"""Gives each analysed article its story."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ringkas.stories.centroids import centroid_of
from ringkas.stories.grouping import Arrival, Grouping
from ringkas.stories.reprints import fingerprint
from storage.database.connection import now
from storage.results.base import Analysed
from storage.results.entities import ENTITIES
from storage.stories import memory


def assign_stories(connection: Connection, results: Sequence[Analysed]) -> None:
    """Set `story_id` for articles that were just analysed, for the first time or after a revision."""
    arrivals = list(map(_arrival, results))
    arrivals.sort(key=lambda arrival: (arrival.centroid.first, arrival.id))
    prints = {result.article.id: fingerprint(result.document) for result in results}

    memory.lock(connection)
    keys = set[int]().union(*map(Arrival.all_keys, arrivals))
    grouping = Grouping(memory.load_keys(connection, keys))
    wanted = {story_id for arrival in arrivals for story_id in grouping.candidates(arrival)}
    wanted.update(story_id for one in arrivals if one.story_id for story_id in (one.story_id, one.id))
    grouping.stories = memory.load_centroids(connection, wanted)
    placed = {arrival.id: grouping.place(arrival) for arrival in arrivals}
    placed |= grouping.gather(memory.free_to_move(connection, grouping.strays))
    memory.save(connection, grouping, placed, prints)


def _arrival(result: Analysed) -> Arrival:
    article = result.article
    # What a feed gives is new even without a date. An imported row without one may be from any year.
    dated = article.published_at is not None or article.origin != "import"
    centroid = centroid_of(
        result.document, article.source, article.dated_at or now(), dated, result[ENTITIES]
    )
    return Arrival(article.id, centroid, article.story_id)
