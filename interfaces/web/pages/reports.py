"""The media report: its form, the report itself, and its downloads."""

from typing import Annotated, cast

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse
from markupsafe import Markup
from pydantic import Field

from interfaces.web.api.reports import ReportParameters
from interfaces.web.language import language_of
from interfaces.web.links import address
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, FilterParameters, Text, as_parameters
from ringkas.errors import NotFoundError
from ringkas.messages import LanguageCode, Message
from ringkas.tone.labels import tone_named
from storage.filters import MAX_VALUES, Filters
from workers.actions.reports import list_by_tone, make_report
from workers.actions.searching import filter_values, load_hits, unquoted_names
from workers.reports.document import Number
from workers.reports.logo import load_logo
from workers.reports.writers.html import TEMPLATES, render

router = APIRouter()

_PAGE = 20


@router.get("/report")
def report_page(
    view: Viewer, context: AppContext, parameters: Annotated[ReportParameters, Query()]
) -> Response:
    language = cast(LanguageCode, language_of(view.request).code)
    request = parameters.request(context, language)
    # A watchlist is spelt out, so that the form and the other views have its search.
    query = [*as_parameters(request.filters), *(("versus", rival) for rival in request.rivals)]
    query += [("subject", request.subject or ""), ("title", request.title or "")]
    report = make_report(context, request)
    body = render("report_body.html", report.document, address_of=_address_of)
    return view.render(
        "report.html",
        query=query,
        asked=request,
        filters=request.filters,
        unquoted=unquoted_names(context, [request.filters.query, *request.rivals]),
        filter_values=filter_values(context),
        document=report.document,
        covered=report.figures.total.filters,
        body=Markup(body),
    )


class ToneParameters(FilterParameters):
    judged: Text
    towards: list[Text] = Field(max_length=MAX_VALUES)
    offset: int = Field(0, ge=0)


@router.get("/report/articles")
def tone_page(view: Viewer, context: AppContext, asked: Annotated[ToneParameters, Query()]) -> Response:
    """The articles behind a tone towards a subject, which search cannot filter by."""
    filters = asked.filters(context)
    clippings = list_by_tone(context, filters, asked.judged, asked.towards)
    shown = clippings[asked.offset : asked.offset + _PAGE]
    return view.render(
        "report_articles.html",
        asked=asked,
        tone=tone_named(asked.judged),
        parameters=as_parameters(filters),
        total=len(clippings),
        clippings=shown,
        hits=load_hits(context, filters, [one.id for one in shown]),
        limit=_PAGE,
    )


def _address_of(number: Number) -> str:
    search = as_parameters(number.search or Filters())
    if number.tone_towards:
        tone, names = number.tone_towards
        return address("/report/articles", [*search, *(("towards", name) for name in names)], judged=tone)
    return address(f"/affairs/{number.affair}" if number.affair else "/", search)


@router.get("/report/style.css")
def report_style() -> Response:
    return FileResponse(TEMPLATES / "report.css")


@router.get("/report/logo.png")
def report_logo(context: AppContext) -> Response:
    if context.settings.logo is None:
        raise NotFoundError(Message("the settings name no logo"))
    return Response(load_logo(context.settings.logo).png, media_type="image/png")
