"""The shape of a volume chart. Templates draw it as SVG."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

MOST_BARS = 62


@dataclass(frozen=True, slots=True)
class Bar:
    first: date
    last: date
    count: int


def volume_bars(by_day: Mapping[str, int], first: date | None = None, last: date | None = None) -> list[Bar]:
    """A bar for each day, empty ones too. A long period gets a bar for each so many days."""
    counts = {date.fromisoformat(day): count for day, count in by_day.items()}
    ends = [*counts, *filter(None, (first, last))]
    if not ends:
        return []
    days = [date.fromordinal(n) for n in range(min(ends).toordinal(), max(ends).toordinal() + 1)]
    width = -(-len(days) // MOST_BARS)
    spans = (days[start : start + width] for start in range(0, len(days), width))
    return [Bar(span[0], span[-1], sum(counts.get(day, 0) for day in span)) for span in spans]
