"""The names in a report. Reports of one event name the same people, bodies and places."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from ringkas.entities.entity import DATELINE, Entity

_MOST_NAMES = 12
_MOST_WORDS = 48
_MOST_SUBJECTS = 8
_MOST_ACTORS = 3


class Cast(NamedTuple):
    """Names are given by their keys. All are empty for a story that was stored without names."""

    words: str = ""  # of its first names, each once and joined by spaces, which is quickest to store
    subjects: Sequence[str] = ()  # the names that it is about
    actors: Sequence[str] = ()  # the organizations among those that it names more than once

    def adding(self, other: "Cast") -> "Cast":
        """A story keeps the actors of its first report that has any, so that it cannot drift to others."""
        return Cast(
            _distinct_words(f"{self.words} {other.words}"),
            list(dict.fromkeys([*self.subjects, *other.subjects]))[:_MOST_SUBJECTS],
            self.actors or other.actors,
        )


def cast_of(entities: Sequence[Entity]) -> Cast:
    """A place that stands only in the dateline is where the reporter was, so it is left out."""
    names = [entity.key for entity in entities[:_MOST_NAMES] if entity.occurrences[-1].sentence != DATELINE]
    subjects = [entity for entity in entities if entity.about][:_MOST_SUBJECTS]
    actors = [one.key for one in subjects if one.kind == "organization" and len(one.occurrences) > 1]
    return Cast(_distinct_words(" ".join(names)), [one.key for one in subjects], actors[:_MOST_ACTORS])


def lacks_actors(actors: Sequence[str], words: Container[str], terms: Container[str]) -> bool:
    """Whether there are actors, and a report or story with these words of names and terms names none."""
    for actor in actors:
        if all(word in words or word in terms for word in actor.split()):
            return False
    return bool(actors)


def _distinct_words(text: str) -> str:
    return " ".join(list(dict.fromkeys(text.split()))[:_MOST_WORDS])
