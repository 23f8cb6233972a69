"""Counts as the columns, cells and chart series that several sections share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ringkas.messages.language import Language
from ringkas.tone.labels import TONES
from workers.reports.charts import Series
from workers.reports.coverage import Tally, sets_passing_apart, without_passing
from workers.reports.document import Cell, Column, Number
from workers.reports.figures import Figures
from workers.reports.style import TONE_FILLS

_NO_TONE = "#e3e7eb"


@dataclass(frozen=True)
class Counting:
    figures: Figures
    language: Language

    @property
    def has_passing(self) -> bool:
        return sets_passing_apart(self.figures.total.filters)

    def articles(self, tally: Tally) -> Number:
        return Number(tally.articles, without_passing(tally.filters))

    def passing(self, tally: Tally) -> Number:
        return Number(tally.passing, replace(tally.filters, passing=True))

    def tone(self, tally: Tally, tone: str) -> Number:
        count, search = tally.tones[tone], without_passing(tally.filters)
        if not count:
            return Number(0)
        if tally.towards:
            return Number(count, search, (tone, tally.towards))
        return Number(count, replace(search, tones=(tone,)))

    def narrowed(self, count: int, field: str, value: str) -> Number:
        return Number(count, without_passing(self.figures.total.filters).narrowed(field, value))

    def columns(self) -> list[Column]:
        language = self.language
        headers = [language.say("Count"), *map(language.term, TONES)]
        passing = [Column(language.say("In passing"), 16, numeric=True)] if self.has_passing else []
        return [*(Column(header, 10, numeric=True) for header in headers), *passing]

    def cells(self, tally: Tally) -> list[Cell]:
        passing = [self.passing(tally)] if self.has_passing else []
        return [self.articles(tally), *(self.tone(tally, tone) for tone in TONES), *passing]

    def stack(self, tallies: Sequence[Tally]) -> list[Series]:
        """Negative comes first, where it has a common baseline."""
        series = [
            Series(self.language.term(tone), [one.tones[tone] for one in tallies], TONE_FILLS[tone])
            for tone in reversed(TONES)
        ]
        if any(unknown := [one.without_tone for one in tallies]):
            series.append(Series(self.language.say("No tone yet"), unknown, _NO_TONE))
        return series
