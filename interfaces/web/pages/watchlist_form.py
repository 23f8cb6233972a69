"""Saving a search as a watchlist, and editing, pausing and deleting one."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import time
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Response
from pydantic import Field

from interfaces.web.language import language_of
from interfaces.web.pages.view import View, Viewer, go_to
from interfaces.web.pages.watchlists import page_of
from interfaces.web.parameters import AppContext, FilterParameters, QueryFilters, Text
from interfaces.web.timing_fields import DAYS, NEVER, TimingFields
from ringkas.errors import InputError
from ringkas.messages import LanguageCode
from storage.filters import Filters
from workers.actions import watchlists as actions
from workers.actions.searching import filter_values
from workers.context import Context
from workers.reports.formats import ReportFormat
from workers.settings.watchlists import WatchlistSettings
from workers.watchlists.editing import StaleEditError

router = APIRouter()

_REPORT_ROWS = 2  # room for a daily and a weekly report


class WatchlistForm(FilterParameters):
    title: Text = ""  # the watchlist's name
    subject: Text = ""
    rivals: Text = ""  # one on each line
    destination: list[Text] = Field(default=[])
    stories: Literal["all", "negative", "none"] = "all"
    spike_alerts: bool = False
    digest_days: Text = NEVER
    digest_at: time = TimingFields.at
    report_days: list[Text] = Field(default=[])
    report_at: list[time] = Field(default=[])
    report_format: list[ReportFormat] = Field(default=[])
    language: LanguageCode | None = None
    version: Text = ""  # of the watchlist that the form was filled from
    draft: bool = False  # sent by the language switch, which saves nothing

    def watchlist_keys(self) -> dict[str, Any]:
        """All but the search."""
        reports = map(TimingFields, self.report_days, self.report_at)
        digest = TimingFields(self.digest_days, self.digest_at).cron
        return {
            "name": self.title,
            "subject": self.subject.strip() or None,
            "rivals": [line.strip() for line in self.rivals.splitlines() if line.strip()],
            "destinations": self.destination,
            "alerts": self.stories != "none",
            "only_negative": self.stories == "negative",
            "spike_alerts": self.spike_alerts,
            "digest": digest,
            "report": [one.cron for one in reports if one.cron],
            "report_formats": self.report_format,
            "language": self.language,
        } | ({} if digest else {"digest_since": None})


Posted = Annotated[WatchlistForm, Form()]


@router.get("/new-watchlist")
def new_page(view: Viewer, context: AppContext, filters: QueryFilters, subject: Text = "") -> Response:
    """The form, filled in from a search."""
    # An entity may come with its id, as in `Indonesia #12`.
    suggested = filters.entities[0].partition("#")[0] if filters.entities else filters.query or ""
    name = " ".join(suggested.replace('"', "").replace("/", " ").split())[:80]
    blank = WatchlistSettings.model_construct(
        name=name, subject=subject, language=language_of(view.request).code
    )
    return _form(view, context, None, dict(blank), vars(filters))


@router.post("/new-watchlist")
def create(view: Viewer, context: AppContext, form: Posted) -> Response:
    return _save(view, context, None, form)


@router.get("/watchlists/{name}/edit")
def edit_page(view: Viewer, context: AppContext, name: str) -> Response:
    watchlist = actions.find_watchlist(context, name)
    if not watchlist.editable:
        return go_to(page_of(name))
    return _form(view, context, name, vars(watchlist), vars(watchlist.filters))


@router.post("/watchlists/{name}/edit")
def edit(view: Viewer, context: AppContext, name: str, form: Posted) -> Response:
    return _save(view, context, name, form)


@router.post("/watchlists/{name}/pause")
def pause(context: AppContext, name: str, paused: Annotated[bool, Form()]) -> Response:
    actions.change_watchlist(context, name, {"paused": paused})
    return go_to(page_of(name))


@router.post("/watchlists/{name}/delete")
def delete(context: AppContext, name: str) -> Response:
    actions.delete_watchlist(context, name)
    return go_to("/watchlists")


def _save(view: View, context: Context, name: str | None, form: WatchlistForm) -> Response:
    typed = form.watchlist_keys() | {"version": form.version}
    if form.draft:
        return _form(view, context, name, typed, form.as_typed())
    try:
        filters = form.filters(context)
        search = {"query": filters.query, "filters": replace(filters, query=None, zone=Filters.zone)}
        keys = form.watchlist_keys() | search
        if name is None:
            return go_to(page_of(actions.create_watchlist(context, keys).name))
        return go_to(page_of(actions.change_watchlist(context, name, keys, form.version).name))
    except StaleEditError as error:  # the editor has now been told, so saving again goes through
        typed["version"] = actions.find_watchlist(context, str(name)).version
        return _form(view, context, name, typed, form.as_typed(), str(error), is_stale=True)
    except InputError as error:
        return _form(view, context, name, typed, form.as_typed(), str(error))


def _form(
    view: View,
    context: Context,
    name: str | None,
    keys: Mapping[str, Any],
    filters: Mapping[str, Any],
    error: str | None = None,
    is_stale: bool = False,
) -> Response:
    reports = [TimingFields.of(cron) for cron in keys["report"]]
    return view.render(
        "watchlist_form.html",
        422 if error else 200,
        name=name,
        values=keys,
        filters=filters,
        error=error,
        is_stale=is_stale,
        filter_values=filter_values(context),
        destinations={one.name: one.type for one in context.settings.destinations},
        digest=TimingFields.of(keys["digest"]),
        reports=reports + [TimingFields()] * (_REPORT_ROWS - len(reports)),
        days=DAYS,
        zone=context.settings.timezone,
    )
