"""The articles of one search, and counts of them by tone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from ringkas.tone.labels import TONES
from ringkas.tone.model import ToneModel
from storage.filters import Filters
from storage.reports.clippings import Clipping, load_clippings
from storage.tone.subjects import tones_towards


@dataclass(frozen=True, slots=True)
class Tally:
    filters: Filters  # the search that finds `articles` and `passing` together
    articles: int  # those that are about the matter
    tones: dict[str, int]  # of `articles`, leaving out any that has no tone yet
    passing: int
    towards: tuple[str, ...] = ()  # the names of the subject that the tones are judged towards

    @property
    def matches(self) -> int:
        return self.articles + self.passing

    @property
    def without_tone(self) -> int:
        return self.articles - sum(self.tones.values())


def tally(filters: Filters, clippings: Iterable[Clipping], towards: Sequence[str] = ()) -> Tally:
    counts = Counter("passing" if one.passing else one.tone for one in clippings)
    passing = counts.pop("passing", 0)
    return Tally(filters, counts.total(), {tone: counts[tone] for tone in TONES}, passing, tuple(towards))


def sets_passing_apart(filters: Filters) -> bool:
    return bool(filters.query or filters.entities) and not (filters.about or filters.passing)


def without_passing(filters: Filters) -> Filters:
    return replace(filters, about=True) if sets_passing_apart(filters) else filters


def load_coverage(
    connection: Connection,
    filters: Filters,
    names: Sequence[str],
    model: ToneModel | None,
    *,
    listed: bool = False,
) -> list[Clipping]:
    """Given a model and the names of a subject, each tone is towards that subject.

    That takes most of a report's time, so passing mentions are judged only if they will be `listed`.
    """
    about = without_passing(filters) if sets_passing_apart(filters) else None
    clippings = load_clippings(connection, filters, about)
    if not (names and model):
        return clippings
    found = tones_towards(
        connection, [one.id for one in clippings if listed or not one.passing], names, model
    )
    return [
        replace(one, tone=tone.tone, tone_confidence=tone.confidence, evidence=tone.evidence)
        if (tone := found.get(one.id))
        else one
        for one in clippings
    ]
