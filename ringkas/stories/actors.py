"""Who a report is about. The same words about other actors tell of another event."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from ringkas.entities.entity import HEADLINE, Entity

_MOST_ACTORS = 3
_MOST_NAMES = 8
_LEGAL_FORMS = frozenset({"pt", "cv", "tbk", "persero"})


class Cast(NamedTuple):
    """Names are given by their keys. All are empty for a story that was stored without names."""

    actors: Sequence[str] = ()  # people and organizations of the headline that the text names again
    names: Sequence[str] = ()  # the first people and organizations
    terms: Sequence[str] = ()  # those of its terms that are in the name of a subject, which may be a place

    def adding(self, other: "Cast") -> "Cast":
        """A story keeps the actors of its first report that has any, so that it cannot drift to others."""
        names = list(dict.fromkeys([*self.names, *other.names]))[:_MOST_NAMES]
        return Cast(self.actors or other.actors, names, self.terms)


def cast_of(entities: Iterable[Entity], terms: Container[str]) -> Cast:
    actors, names = [], []
    words: set[str] = set()
    for entity in entities:
        if entity.about:
            words.update(entity.key.split(), entity.occurrences[0].text.lower().split())
        if entity.kind != "place":
            names.append(entity.key)
            if entity.about and entity.occurrences[0].sentence == HEADLINE and len(entity.occurrences) > 1:
                actors.append(entity.key)
    name_terms = sorted(filter(terms.__contains__, words - _LEGAL_FORMS))
    return Cast(actors[:_MOST_ACTORS], names[:_MOST_NAMES], name_terms)


def lacks_actors(cast: Cast, terms: Container[str], actors: Sequence[str]) -> bool:
    """Whether there are actors, and a report or story with this cast and these terms names none of them."""
    for actor in actors:
        if actor in cast.names or actor in cast.actors or all(map(terms.__contains__, actor.split())):
            return False
    return bool(actors)
