"""The list of names, and the page of one person, organization or place."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse

from interfaces.web.api.names import Find, Kind
from interfaces.web.charts import volume_bars
from interfaces.web.links import address
from interfaces.web.pages.view import Viewer, go_to
from interfaces.web.parameters import AppContext, Id, QueryFilters, Text, as_parameters
from ringkas.entities.entity import KINDS
from ringkas.tone.labels import TONES
from storage.filters import Filters
from workers.actions import names
from workers.actions.searching import filter_values, search_articles

router = APIRouter()

_OF_EACH_KIND, _OF_ONE_KIND, _LATEST_ARTICLES = 15, 100, 5


@dataclass(frozen=True, slots=True)
class ToneBar:
    first: date
    last: date
    count: int
    tones: dict[str, int]


@router.get("/names")
def names_page(
    view: Viewer, context: AppContext, filters: QueryFilters, kind: Kind = None, find: Find = None
) -> Response:
    covered = filters if find else names.with_latest_days(context, filters)
    limit = _OF_ONE_KIND if kind or find else _OF_EACH_KIND
    is_overview = not (kind or find)
    return view.render(
        "names.html",
        filters=filters,
        covered=covered,
        filter_values=filter_values(context),
        kinds=[kind] if kind else KINDS,
        find=find,
        directory=names.list_names(context, covered, kind=kind, find=find, limit=limit),
        speakers=names.count_speakers(context, covered, limit=limit).groups if is_overview else [],
        provinces=names.count_regions(context, covered).groups if is_overview else [],
        pending=names.names_are_pending(context),
        parameters=as_parameters(covered),
        search=partial(_search_link, covered),
    )


@router.get("/names/{id}")
def entity_page(view: Viewer, context: AppContext, id: Id, asked: QueryFilters) -> Response:
    filters = names.with_recent_days(context, id, asked)
    profile = names.show_entity(context, id, filters)
    if profile.entity.id != id:
        return RedirectResponse(address(f"/names/{profile.entity.id}", as_parameters(asked)), 303)
    naming = filters.narrowed("entities", profile.entity.reference)
    return view.render(
        "entity.html",
        filters=filters,
        is_cut=filters != asked,
        profile=profile,
        bars=_tone_bars(profile.days),
        tones=TONES,
        latest=search_articles(context, naming, limit=_LATEST_ARTICLES).hits,
        pending=names.names_are_pending(context),
        parameters=as_parameters(naming),
        about=address("/", as_parameters(replace(naming, about=True, passing=None))),
        quoted=_search_link(filters, "speakers", profile.entity.reference),
        search=partial(_search_link, naming),
    )


@router.post("/names/{id}/merge")
def merge(context: AppContext, id: Id, other: Annotated[Text, Form(max_length=300)]) -> Response:
    entity = names.merge_names(context, names.find_name(context, other.strip()).id, id)
    return go_to(f"/names/{entity.id}#names")


@router.post("/names/{id}/separate")
def separate(context: AppContext, id: Id) -> Response:
    return go_to(f"/names/{names.separate_name(context, id).id}#names")


def _search_link(filters: Filters, field: str, value: str) -> str:
    return address("/", as_parameters(filters.narrowed(field, value)))


def _tone_bars(days: Mapping[str, Mapping[str, int]]) -> list[ToneBar]:
    totals = volume_bars({day: sum(tones.values()) for day, tones in days.items()})
    by_tone = {tone: volume_bars({day: days[day].get(tone, 0) for day in days}) for tone in TONES}
    return [
        ToneBar(bar.first, bar.last, bar.count, {tone: by_tone[tone][n].count for tone in TONES})
        for n, bar in enumerate(totals)
    ]
