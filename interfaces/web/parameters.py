"""What routes take, written once for the API and the page."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, time, timedelta
from difflib import get_close_matches
from typing import TYPE_CHECKING, Annotated, Any, get_origin

from fastapi import Depends, Path, Query, Request
from fastapi.dependencies.utils import get_flat_params
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model, model_validator

from ringkas.errors import InputError
from ringkas.messages import Message
from storage.filters import FILTERS, LARGEST_ID, Filter, Filters, time_zone
from workers.context import Context

MAX_PAGE = 100
MAX_PARAMETERS = 500

# What other APIs call them.
_SYNONYMS = {
    "query": "q",
    "search": "q",
    "page": "cursor",
    "offset": "cursor",
    "from": "since",
    "to": "until",
}
_by_endpoint: dict[Callable[..., Any], dict[str, bool]] = {}


def one_of(choices: tuple[str, ...]) -> dict[str, Any]:
    """Lists the choices in the OpenAPI document. The code that owns them refuses any other."""
    return {"enum": list(choices)}


def readable(text: str) -> str:
    if "\0" in text:
        raise ValueError(Message("holds a NUL character, which is not text"))
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError(Message("holds half of a surrogate pair, which is not text")) from None
    return text


Text = Annotated[str, AfterValidator(readable)]
Id = Annotated[int, Path(ge=1, le=LARGEST_ID)]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE, description="How many to return.")]


class Fields(BaseModel):
    """A form's fields. Those that were left empty count as not given."""

    model_config = ConfigDict(allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {
            name: [one for one in value if one != ""] if isinstance(value, list) else value
            for name, value in given.items()
            if value != ""
        }


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def _field(declared: Filter) -> Any:
    if declared.repeatable:
        return declared.parameter_type, Field(default=[], description=declared.description)
    low, high = declared.bounds
    return declared.parameter_type | None, Field(
        default=None, ge=low, le=high, description=declared.description
    )


if TYPE_CHECKING:
    _FilterFields = Fields
else:
    _FilterFields = create_model(
        "_FilterFields", __base__=Fields, **{one.parameter: _field(one) for one in FILTERS}
    )


class FilterParameters(_FilterFields):
    """An article must pass every filter. If one is repeated, any of its values will do."""

    def filters(self, context: Context) -> Filters:
        return Filters.from_parameters(dict(self), context.settings.timezone)

    def as_typed(self) -> dict[str, Any]:
        """The filters by field name, unchecked, so that a form can show a mistake again."""
        return {one.field: getattr(self, one.parameter) for one in FILTERS}


def as_parameters(filters: Filters) -> list[tuple[str, str]]:
    """The query string that gives these filters."""
    return [(one.parameter, str(value)) for one, values in filters.given() for value in values if value]


def pinned_parameters(
    filters: Filters, since: datetime | None = None, until: datetime | None = None
) -> list[tuple[str, str]]:
    """The query string for the dated articles of the filters' period, or of one with another start or end.

    It has no "24h" or "yesterday", so that a link opens the articles that were counted beside it.
    """
    return as_parameters(replace(with_fixed_period(filters, since, until), dated=True))


def with_fixed_period(
    filters: Filters, since: datetime | None = None, until: datetime | None = None
) -> Filters:
    """The filters with their period, or another start or end, written as days where it is whole days."""
    zone = time_zone(filters.zone)

    def written(moment: datetime | None, days_back: int) -> str | None:
        if not moment:
            return None
        local = moment.astimezone(zone)
        return str(local.date() - timedelta(days_back)) if local.time() == time() else local.isoformat()

    start, end = filters.period()
    # As an end, a day counts whole, so midnight is written as the day before it.
    return replace(filters, since=written(since or start, 0), until=written(until or end, 1))


# These are coroutines only so that FastAPI does not hand each of them to a thread.
async def _context(request: Request) -> Context:
    context: Context = request.app.state.live.current()
    return context


AppContext = Annotated[Context, Depends(_context)]


async def _filters(parameters: Annotated[FilterParameters, Query()], context: AppContext) -> Filters:
    return parameters.filters(context)


QueryFilters = Annotated[Filters, Depends(_filters)]


async def check_parameters(request: Request) -> None:
    """An ignored filter would give a wrong answer, so the API refuses every parameter that it does not know.

    Links to pages pick up tracking parameters on their way, so there only a likely typo is refused.
    """
    given = request.query_params.multi_items()
    if len(given) > MAX_PARAMETERS:
        raise InputError(
            "the address has {count:,} parameters, and the limit is {limit}",
            count=len(given),
            limit=MAX_PARAMETERS,
        )
    for name, value in (*request.path_params.items(), *given):
        if "\0" in value:
            raise InputError("{name}: holds a NUL character, which is not text", name=name[:50])
    known = _query_parameters(request)
    for name, times in Counter(name[:50] for name, _ in given).items():
        if name in known:
            if times > 1 and not known[name]:
                raise InputError(
                    "{name}: given {times} times, but it takes one value", name=name, times=times
                )
        elif name.startswith("utm_") and not request.scope["path"].startswith("/api/"):
            continue
        elif meant := get_close_matches(_SYNONYMS.get(name, name.lower()), known, n=1, cutoff=0.8):
            raise InputError("{name}: no such parameter (did you mean {meant}?)", name=name, meant=meant[0])
        elif request.scope["path"].startswith("/api/"):
            raise InputError(
                "{name}: no such parameter; this route takes {choices}",
                name=name,
                choices=", ".join(known) or "none",
            )


def _query_parameters(request: Request) -> dict[str, bool]:
    """Those of the request's route, each with whether it may be repeated."""
    route = request.scope["route"]
    if route.endpoint not in _by_endpoint:
        _by_endpoint[route.endpoint] = {
            field.alias: get_origin(field.field_info.annotation) in {list, tuple}
            for field in get_flat_params(route.dependant)
            if field.alias not in request.path_params
        }
    return _by_endpoint[route.endpoint]
