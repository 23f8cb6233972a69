"""The media report: its form, the report itself, and its downloads."""

from typing import Annotated, cast

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse
from markupsafe import Markup

from interfaces.web.api.reports import ReportParameters
from interfaces.web.language import language_of
from interfaces.web.links import address
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, as_parameters
from ringkas.errors import NotFoundError
from ringkas.messages import LanguageCode, Message
from workers.actions.reports import make_report
from workers.actions.searching import filter_values
from workers.reports.logo import load_logo
from workers.reports.writers.html import TEMPLATES, render

router = APIRouter()


@router.get("/report")
def report_page(
    view: Viewer, context: AppContext, parameters: Annotated[ReportParameters, Query()]
) -> Response:
    language = cast(LanguageCode, language_of(view.request).code)
    report = make_report(context, parameters.request(context, language))
    body = render(
        "report_body.html", report.document, address_of=lambda one: address("/", as_parameters(one))
    )
    return view.render(
        "report.html",
        parameters=parameters,
        filters=parameters.filters(context),
        filter_values=filter_values(context),
        document=report.document,
        covered=report.figures.total.filters,
        body=Markup(body),
    )


@router.get("/report/style.css")
def report_style() -> Response:
    return FileResponse(TEMPLATES / "report.css")


@router.get("/report/logo.png")
def report_logo(context: AppContext) -> Response:
    if context.settings.logo is None:
        raise NotFoundError(Message("the settings name no logo"))
    return Response(load_logo(context.settings.logo).png, media_type="image/png")
