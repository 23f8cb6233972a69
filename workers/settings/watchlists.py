"""`[[watchlists]]`: saved queries, and where their matches go."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise
from math import ceil
from typing import Annotated, Self

from cronsim import CronSim
from pydantic import Field, field_validator, model_validator

from storage.filters import Filters
from storage.search.query import NOTHING, parse
from workers.settings.base import Section
from workers.settings.destinations import Destination, Name, Names
from workers.settings.jobs import ScheduledDigest
from workers.settings.schedules import FilterSettings, Timing

DestinationSettings = Annotated[Destination, Field(discriminator="type")]


class WatchlistSettings(Section):
    name: Name
    query: str | None = None
    filters: FilterSettings = Filters()
    destinations: Names = ()
    alerts: bool = True
    max_age_hours: float = Field(default=24, gt=0, le=7 * 24)
    digest: str | None = None  # a cron line
    digest_since: str | None = None

    def filters_in(self, zone: str) -> Filters:
        """The query and the other filters together, as search takes them."""
        return replace(self.filters, query=self.query or self.filters.query, zone=zone)

    def schedule(self) -> ScheduledDigest | None:
        """The entry of `[[schedules]]` that `digest` stands for."""
        if self.digest is None:
            return None
        since = self.digest_since or _longest_gap(self.digest)
        return ScheduledDigest.model_validate(
            {
                "name": f"watchlist {self.name}",
                "cron": self.digest,
                "job": "digest",
                "title": self.name,
                "filters": replace(self.filters_in(self.filters.zone), since=since),
                "destinations": self.destinations,
            }
        )

    @field_validator("digest")
    @classmethod
    def _is_cron(cls, line: str | None) -> str | None:
        return line if line is None else Timing(name="digest", cron=line).cron

    @model_validator(mode="after")
    def _can_match(self) -> Self:
        if self.query and self.filters.query:
            raise ValueError("give the query once, not in filters as well")
        filters = self.filters_in(Filters().zone)
        query = parse(filters.query)
        if query == NOTHING:
            raise ValueError("the query has no word in it, so it would never match")
        if query is None and replace(filters, query=None) == Filters():
            raise ValueError("a watchlist needs a query, filters, or both")
        return self

    @model_validator(mode="after")
    def _can_be_scheduled(self) -> Self:
        if self.digest is None:
            if self.digest_since:
                raise ValueError('digest_since needs a digest, such as digest = "0 7 * * *"')
        elif not self.destinations:
            raise ValueError("a digest needs destinations")
        else:
            self.schedule()  # raises if digest_since is no period
        return self


def _longest_gap(cron: str) -> str:
    """A digest that looks back this far misses nothing since the one before."""
    times = islice(CronSim(cron, datetime(2026, 1, 1, tzinfo=UTC)), 200)
    gap = max((later - earlier for earlier, later in pairwise(times)), default=timedelta(days=1))
    return f"{min(ceil(gap / timedelta(hours=1)), 366 * 24)}h"
