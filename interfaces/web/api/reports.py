"""The media report, as figures or as a file."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field, TypeAdapter

from interfaces.web.parameters import AppContext, FilterParameters, Text
from ringkas.messages import LanguageCode
from workers.actions.reports import for_watchlist, make_report, report_file
from workers.context import Context
from workers.reports.figures import Figures
from workers.reports.formats import MEDIA_TYPES, ReportFormat
from workers.reports.request import ReportRequest

router = APIRouter(prefix="/api", tags=["Reports"])


class ReportParameters(FilterParameters):
    watchlist: Text | None = Field(default=None, description="Take the search, subject and rivals from it.")
    subject: Text | None = Field(default=None, description="Judge tone towards this name.")
    versus: list[Text] = Field(default=[], description="A rival's query. May be repeated.")
    title: Text | None = Field(default=None, description="In place of `Media Monitoring Report`.")

    def request(self, context: Context, language: LanguageCode | None) -> ReportRequest:
        request = ReportRequest(
            self.filters(context), self.subject, tuple(self.versus), title=self.title, language=language
        )
        return for_watchlist(context, self.watchlist, request) if self.watchlist else request


class DownloadParameters(ReportParameters):
    format: Literal["json"] | ReportFormat = Field(default="json", description="All but JSON come as files.")
    language: LanguageCode | None = Field(default=None, description="Default: the `language` setting.")


@router.get(
    "/report",
    response_model=Figures,
    responses={200: {"content": {media: {} for media in MEDIA_TYPES.values()}}},
)
def get_report(context: AppContext, parameters: Annotated[DownloadParameters, Query()]) -> Response:
    """A media report, as `ringkas report` writes it. Default: the week up to the newest match."""
    report = make_report(context, parameters.request(context, parameters.language))
    if parameters.format == "json":
        return Response(TypeAdapter(Figures).dump_json(report.figures), media_type="application/json")
    file = report_file(report, parameters.format)
    saving = f'attachment; filename="{file.name}"'
    return Response(file.content, headers={"Content-Disposition": saving}, media_type=file.media_type)
