"""Studies: drawing a set of articles, and following its respondents."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from interfaces.web.api.evaluation import find_study
from interfaces.web.pages.view import Viewer, go_to
from interfaces.web.parameters import AppContext, FilterParameters, Id, Text
from storage.filters import Filters
from storage.search.facets import filter_values
from storage.studies.sets import DEFAULT_SIZE, create_study, entries, list_studies

router = APIRouter()


class NewStudy(FilterParameters):
    name: Text
    size: int = DEFAULT_SIZE


@router.get("/studies")
def studies_page(view: Viewer, context: AppContext) -> Response:
    with context.database.read() as connection:
        studies, choices = list_studies(connection), filter_values(connection)
    return view.render(
        "studies.html", studies=studies, filter_values=choices, filters=Filters(), size=DEFAULT_SIZE
    )


@router.post("/studies")
def draw_study(context: AppContext, new: Annotated[NewStudy, Form()]) -> Response:
    with context.database.write() as connection:
        study = create_study(connection, new.name, new.filters(context), new.size)
    return go_to(f"/studies/{study.id}")


@router.get("/studies/{id}")
def study_page(view: Viewer, context: AppContext, id: Id, respondent: str = "") -> Response:
    with context.database.read() as connection:
        study = find_study(connection, id)
        own = entries(connection, study.name, respondent) if respondent else []
    return view.render("study.html", study=study, respondent=respondent, entries=own)
