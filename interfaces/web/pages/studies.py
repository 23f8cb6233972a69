"""Studies: drawing a set of articles, and following its respondents."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from interfaces.web.pages.view import Viewer, go_to
from interfaces.web.parameters import AppContext, FilterParameters, Id, Text
from storage.filters import Filters
from storage.studies.sets import DEFAULT_SIZE
from workers.actions.searching import filter_values
from workers.actions.studies import create_study, find_study, list_entries, list_studies

router = APIRouter()


class NewStudy(FilterParameters):
    name: Text
    size: int = DEFAULT_SIZE


@router.get("/studies")
def studies_page(view: Viewer, context: AppContext) -> Response:
    studies, choices = list_studies(context), filter_values(context)
    return view.render(
        "studies.html", studies=studies, filter_values=choices, filters=Filters(), size=DEFAULT_SIZE
    )


@router.post("/studies")
def draw_study(context: AppContext, new: Annotated[NewStudy, Form()]) -> Response:
    study = create_study(context, new.name, new.filters(context), new.size)
    return go_to(f"/studies/{study.id}")


@router.get("/studies/{id}")
def study_page(view: Viewer, context: AppContext, id: Id, respondent: str = "") -> Response:
    study = find_study(context, id)
    own = list_entries(context, study.name, respondent) if respondent else []
    return view.render("study.html", study=study, respondent=respondent, entries=own)
