"""Gathers all that a report says, in no language yet. The API gives this as JSON."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from ringkas.errors import InputError
from ringkas.tone.model import ToneModel
from storage.filters import Filters, fold_name
from storage.names.counts import count_regions
from storage.names.speakers import Speaker
from storage.reports.clippings import Clipping
from storage.search.query import parse, sought
from storage.search.resolving import sought_names, unquoted_names
from workers.reports.coverage import Tally, load_coverage, tally, without_passing
from workers.reports.issues import Issue, top_issues
from workers.reports.periods import Period, period_before, period_of
from workers.reports.request import ReportRequest
from workers.reports.speakers import top_speakers


@dataclass(frozen=True, slots=True)
class Step:
    """An hour, day or week, beside the corresponding one of the period before."""

    period: Period
    tally: Tally
    before: Tally | None


@dataclass(frozen=True, slots=True)
class Province:
    code: str
    name: str
    articles: int


@dataclass(frozen=True, slots=True)
class Figures:
    made_at: datetime
    subject: str | None  # what the tones are towards; None if they are the articles' own
    period: Period
    total: Tally
    period_before: Period | None
    before: Tally | None
    steps: list[Step]
    issues: list[Issue]
    speakers: list[Speaker]
    media: dict[str, Tally]  # the largest first
    provinces: list[Province]
    rivals: dict[str, Tally]
    clippings: list[Clipping]  # newest first


def gather(
    connection: Connection, request: ReportRequest, model: ToneModel | None, moment: datetime
) -> Figures:
    """`model` is needed only where the request has a subject."""
    if request.rivals and not (request.filters.query or request.filters.entities):
        raise InputError("rivals need a query to be compared with, such as {example}", example="Pertamina")
    moment = (moment + timedelta(seconds=1)).replace(microsecond=0)  # so that "7d" is exactly that long
    period = period_of(connection, request.filters, moment)
    filters, names = period.applied_to(request.filters), [request.subject] if request.subject else []
    clippings = load_coverage(connection, filters, names, model, listed=True)
    total = tally(filters, clippings, names)
    steps = [Step(step, counted, None) for step, counted in _by_step(period.steps(), total, clippings)]

    before = None
    if earlier := period_before(connection, period, moment):
        then = load_coverage(connection, earlier.applied_to(filters), names, model)
        before, shift = tally(earlier.applied_to(filters), then, names), period.since - earlier.since
        shifted = [
            Period(step.period.since - shift, min(step.period.until - shift, earlier.until))
            for step in steps
            if step.period.since - shift < earlier.until
        ]
        for n, (_, counted) in enumerate(_by_step(shifted, total, then)):
            steps[n] = replace(steps[n], before=counted)

    provinces = count_regions(connection, without_passing(filters), exact=True).groups
    return Figures(
        made_at=moment.astimezone(period.since.tzinfo),
        subject=request.subject,
        period=period,
        total=total,
        period_before=earlier,
        before=before,
        steps=steps,
        issues=top_issues(connection, filters, clippings),
        speakers=top_speakers(connection, without_passing(filters)),
        media=_by_source(total, clippings),
        provinces=[Province(region.code, region.name, articles) for region, articles in provinces],
        rivals={rival: _rival(connection, filters, rival, model) for rival in request.rivals},
        clippings=clippings,
    )


def _by_step(
    steps: Sequence[Period], total: Tally, clippings: Sequence[Clipping]
) -> list[tuple[Period, Tally]]:
    starts, groups = [step.since for step in steps], defaultdict(list)
    for one in clippings:
        groups[bisect_right(starts, one.dated_at) - 1].append(one)
    return [
        (step, tally(step.applied_to(total.filters), groups[n], total.towards))
        for n, step in enumerate(steps)
    ]


def _by_source(total: Tally, clippings: Sequence[Clipping]) -> dict[str, Tally]:
    groups = defaultdict(list)
    for one in clippings:
        groups[fold_name(one.source)].append(one)
    media = {
        some[0].source: tally(replace(total.filters, sources=(some[0].source,)), some, total.towards)
        for some in groups.values()
    }
    return dict(sorted(media.items(), key=lambda item: (-item[1].articles, -item[1].passing, item[0])))


def _rival(connection: Connection, filters: Filters, query: str, model: ToneModel | None) -> Tally:
    """The same period and filters with the rival's query."""
    theirs = replace(filters, query=query, entities=(), relevant_to=None)
    names = _names_in(connection, query) if model else []
    return tally(theirs, load_coverage(connection, theirs, names, model), names)


def _names_in(connection: Connection, query: str) -> list[str]:
    """`Bank Mandiri` is one name. Of any other query, each word and phrase is taken as a name."""
    if unquoted_names(connection, [query]):
        return [query]
    return [term.spellings[0] for term in sought(parse(query))] + sought_names(Filters(query=query))
