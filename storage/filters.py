"""The filters that choose articles, for search, export, batches, digests and watchlists.

Each is declared once, as a field of `Filters`. The command line's options, the API's parameters, the page's
form and the digest's heading are made from those fields. `storage.search.conditions` has their SQL.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from types import GenericAlias
from typing import Annotated, Any, Literal, Self, get_args, get_origin, get_type_hints
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ringkas.entities.regions import find_regions, region_names
from ringkas.errors import InputError
from ringkas.messages import Message
from ringkas.summaries.options import METHODS
from ringkas.text.dates import parse_time
from ringkas.tone.labels import TONES, tone_named

DEFAULT_ZONE = "Asia/Jakarta"
_INDONESIAN_ZONES = {"WIB": DEFAULT_ZONE, "WITA": "Asia/Makassar", "WIT": "Asia/Jayapura"}
MAX_CHARACTERS = 1000  # of the query, and of any other value
MAX_VALUES = 100  # of one filter
LARGEST_ID = 2**63 - 1
_YEARS = range(1900, 2171)  # the range of the search index's keys
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_QUOTATION_MARKS = re.compile('["“”„«»]')
_SEPARATORS = re.compile(r"[\s_-]+")
_AGO = re.compile(r"(\d{1,5})\s*([hdw])", re.IGNORECASE)
_UNITS = {"h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_DAYS_BACK = {"today": 0, "hari ini": 0, "yesterday": 1, "kemarin": 1}


@dataclass(frozen=True)
class Filter:
    """How people see one filter."""

    parameter: str  # in an address, and as an option with hyphens for underscores
    label: Message
    help: str
    control: Literal["menu", "text", "day", "number", "tick", "hidden"] = "menu"  # in the page's form
    choices: tuple[str, ...] = ()  # values with a fixed meaning, besides those that are stored
    bounds: tuple[int, int] | tuple[None, None] = (None, None)
    # `FILTERS` fills these in from the field.
    field: str = ""
    value_type: Any = str
    repeatable: bool = False

    @property
    def parameter_type(self) -> Any:
        return GenericAlias(list, self.value_type) if self.repeatable else self.value_type

    @property
    def description(self) -> str:
        return f"{self.help} May be repeated." if self.repeatable else self.help


Names = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Filters:
    """An article must pass every filter, by any one of its values. Raises InputError for a wrong value."""

    query: Annotated[str | None, Filter("q", Message("Query"), 'Words, "phrases", OR, -not.', "hidden")] = (
        None
    )
    topics: Annotated[Names, Filter("topic", Message("Topic"), "Only this topic.")] = ()
    any_topics: Annotated[
        Names, Filter("any_topic", Message("Main or second topic"), "Only this main or second topic.")
    ] = ()
    tones: Annotated[
        Names, Filter("tone", Message("Tone"), "`positif`, `netral` or `negatif`.", choices=TONES)
    ] = ()
    sources: Annotated[Names, Filter("source", Message("Source"), "Only this source.")] = ()
    regions: Annotated[
        Names,
        Filter(
            "region",
            Message("Region"),
            "`national`, `regional`, or one such as jatim.",
            choices=("national", "regional"),
        ),
    ] = ()
    sections: Annotated[Names, Filter("section", Message("Section"), "Only this publisher's section.")] = ()
    entities: Annotated[
        Names,
        Filter("entity", Message("Name"), "Only those naming this person, organization or place.", "text"),
    ] = ()
    speakers: Annotated[
        Names, Filter("speaker", Message("Speaker"), "Only those quoting this person.", "text")
    ] = ()
    places: Annotated[
        Names,
        Filter(
            "place",
            Message("Province or regency"),
            "Only those with a place in this province or regency.",
            "text",
        ),
    ] = ()
    not_topics: Annotated[Names, Filter("not_topic", Message("Not the topic"), "Leave out this topic.")] = ()
    not_sources: Annotated[
        Names, Filter("not_source", Message("Not the source"), "Leave out this source.")
    ] = ()
    since: Annotated[
        str | None,
        Filter(
            "since",
            Message("From"),
            "From a day (2026-08-12), a time, `yesterday`, or an age (24h, 7d).",
            "day",
        ),
    ] = None
    until: Annotated[str | None, Filter("until", Message("To"), "Up to then; a day counts whole.", "day")] = (
        None
    )
    method: Annotated[
        str | None, Filter("method", Message("Summary method"), "Only those with a summary by this method.")
    ] = None
    min_confidence: Annotated[
        float | None,
        Filter("min_confidence", Message("Least confidence"), "In the topic.", "number", bounds=(0, 1)),
    ] = None
    story: Annotated[
        int | None,
        Filter("story", Message("Story"), "Only this story's articles.", "hidden", bounds=(1, LARGEST_ID)),
    ] = None
    dated: Annotated[
        bool | None, Filter("dated", Message("With a date"), "Leave out imports that had no date.", "hidden")
    ] = None
    relevant_to: Annotated[
        str | None,
        Filter(
            "relevant_to",
            Message("Relevant to"),
            "Leave out those marked irrelevant to this watchlist.",
            "hidden",
        ),
    ] = None
    about: Annotated[
        bool | None,
        Filter(
            "about",
            Message("No passing mentions"),
            "Only those that are about the query and the entity.",
            "tick",
        ),
    ] = None
    passing: Annotated[
        bool | None,
        Filter("passing", Message("Passing mentions only"), "Only those that merely mention them.", "tick"),
    ] = None
    headline: Annotated[
        bool | None,
        Filter("headline", Message("Headlines only"), "Look for the words in headlines only.", "tick"),
    ] = None
    zone: str = DEFAULT_ZONE

    def __post_init__(self) -> None:
        for one, values in self.given():
            if len(values) > MAX_VALUES:
                raise InputError(
                    "{count} {name} were given, and the limit is {limit}",
                    count=len(values),
                    name=one.field,
                    limit=MAX_VALUES,
                )
            for value in values:
                _check_text(one.parameter if one.repeatable else one.field, str(value))
        for tone in self.tones:
            tone_named(tone)
        for place in self.places:
            region_codes(place)
        if self.about and self.passing:
            raise InputError(
                Message("about and passing exclude each other; give neither for all the matches")
            )
        if self.method and self.method not in METHODS:
            raise InputError(
                "unknown summary method {method!r}; choose from {choices}",
                method=self.method,
                choices=", ".join(METHODS),
            )
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise InputError(
                "min_confidence must be a number from 0 to 1, not {min_confidence}",
                min_confidence=self.min_confidence,
            )
        if self.story is not None and not 0 < self.story <= LARGEST_ID:
            raise InputError("{story} is not a story's id; `ringkas stories` lists them", story=self.story)
        zone = time_zone(self.zone)
        for text in filter(None, (self.since, self.until)):
            _span(text, datetime.now(zone))

    @classmethod
    def from_parameters(cls, parameters: Mapping[str, Any], zone: str = DEFAULT_ZONE) -> Self:
        """From values under the filters' parameter names, with lists for those that may be repeated."""
        stated = ((one, value) for one in FILTERS if (value := parameters.get(one.parameter)) is not None)
        values: dict[str, Any] = {
            one.field: tuple(value) if one.repeatable else value for one, value in stated
        }
        return cls(**values, zone=zone)

    def given(self) -> list[tuple[Filter, tuple[Any, ...]]]:
        """The filters that are set, each with its values."""
        values = ((one, getattr(self, one.field)) for one in FILTERS)
        return [(one, value if one.repeatable else (value,)) for one, value in values if value]

    def narrowed(self, field: str, value: str) -> Self:
        """With an entity, speaker or place required as well. A second value of the filter would widen it."""
        prefix = next(one.parameter for one in FILTERS if one.field == field)
        if field == "entities" and self.passing and (self.query or self.entities):
            prefix = "mentions"  # as a further subject, it would add the articles that mention it in passing
        elif not getattr(self, field):
            return replace(self, **{field: (value,)})  # type: ignore[arg-type]
        required = f'{prefix}:"{_QUOTATION_MARKS.sub("", value)}"'
        query = self.query or ""
        # After the query, which keeps its opening word as typed, and with its open quotation closed.
        closing = '"' * (len(_QUOTATION_MARKS.findall(query)) % 2)
        return replace(self, query=f"{query}{closing} {required}".lstrip())

    def period(self, now: datetime | None = None) -> tuple[datetime | None, datetime | None]:
        """The start (inclusive) and the end (exclusive)."""
        local = (now or datetime.now(UTC)).astimezone(time_zone(self.zone))
        start = _span(self.since, local)[0] if self.since else None
        end = _span(self.until, local)[1] if self.until else None
        if start and end and start >= end and self.since != self.until:
            raise InputError("since ({since}) is after until ({until})", since=self.since, until=self.until)
        return start, end

    def pinned(self, now: datetime) -> Self:
        """The same filters with "7d" and the like replaced by the times that they mean at `now`."""
        start, end = self.period(now)
        return replace(
            self, since=start.isoformat() if start else None, until=end.isoformat() if end else None
        )


def _declared() -> Iterator[Filter]:
    for name, hint in get_type_hints(Filters, include_extras=True).items():
        if get_origin(hint) is Annotated:
            holder, declared = get_args(hint)
            yield replace(declared, field=name, value_type=get_args(holder)[0], repeatable=holder == Names)


FILTERS = tuple(_declared())


def fold_name(name: str) -> str:
    """What all spellings of a name have in common: `Gaya Hidup`, `gaya-hidup` and `gaya_hidup` are one."""
    return _SEPARATORS.sub("", name).casefold()


def region_codes(place: str) -> list[str]:
    """The provinces or regencies that a name or a code means: `Bogor` is a city and a regency."""
    place = place.strip()
    is_code = re.fullmatch(r"\d\d(\.\d\d)?", place) and region_names(place)
    if not (codes := [place] if is_code else [code for code in find_regions(place) if len(code) <= 5]):
        raise InputError(
            "{place!r} is no province or regency of Indonesia; give any other place as an entity", place=place
        )
    return codes


def time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(_INDONESIAN_ZONES.get(name.upper(), name))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(
            "unknown time zone {name!r}; write a name such as {default_zone}",
            name=name,
            default_zone=DEFAULT_ZONE,
        ) from None


def _check_text(name: str, text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            "the {name} has {count:,} characters, and the limit is {limit:,}",
            name=name,
            count=len(text),
            limit=MAX_CHARACTERS,
        )
    if found := _UNSTORABLE.search(text):
        raise InputError(
            "the {name} holds {found!a}, which is not text; type it again as UTF-8", name=name, found=found[0]
        )


def _span(text: str, now: datetime) -> tuple[datetime, datetime]:
    start, length = _start_and_length(text.strip(), now)
    if start.year not in _YEARS:
        raise InputError(
            "{text!r} is in the year {year}; give a date from {first} to {last}",
            text=text,
            year=start.year,
            first=_YEARS[0],
            last=_YEARS[-1],
        )
    return start, start + length


def _start_and_length(text: str, now: datetime) -> tuple[datetime, timedelta]:
    if age := _AGO.fullmatch(text):
        return now.astimezone(UTC) - int(age[1]) * _UNITS[age[2].lower()], timedelta()
    if text.lower() in _DAYS_BACK:
        day = datetime.combine(now.date() - timedelta(_DAYS_BACK[text.lower()]), time(), now.tzinfo)
        return day, timedelta(days=1)
    found = parse_time(text, now.tzinfo or UTC)
    if found is None:
        raise InputError(
            "{text!r} is not a date; write it as 2026-08-12, 12/08/2026, yesterday, 24h or 7d", text=text
        )
    whole_day = found.time() == time() and ":" not in text
    return found, timedelta(days=whole_day)
