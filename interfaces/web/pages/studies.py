"""Studies: drawing a set of articles, inviting respondents, and the scores."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response

from interfaces.web.access import is_loopback
from interfaces.web.api.evaluation import Without
from interfaces.web.links import personal_link
from interfaces.web.pages.view import Viewer, go_to
from interfaces.web.parameters import AppContext, FilterParameters, Id, Text
from ringkas.summaries.options import METHODS
from storage.studies.sets import DEFAULT_SIZE
from workers.actions.searching import filter_values
from workers.actions.studies import (
    create_study,
    find_study,
    invite,
    list_respondents,
    list_studies,
    score_study,
)

router = APIRouter()


class NewStudy(FilterParameters):
    name: Text = ""
    size: int = DEFAULT_SIZE


@router.get("/studies")
def studies_page(view: Viewer, context: AppContext, draft: Annotated[NewStudy, Query()]) -> Response:
    """`draft` is the form as the language switch sends it."""
    studies, choices = list_studies(context), filter_values(context)
    return view.render(
        "studies.html", studies=studies, filter_values=choices, filters=draft.as_typed(), draft=draft
    )


@router.post("/studies")
def draw_study(context: AppContext, new: Annotated[NewStudy, Form()]) -> Response:
    study = create_study(context, new.name, new.filters(context), new.size)
    return go_to(f"/studies/{study.id}")


@router.get("/studies/{id}")
def study_page(view: Viewer, context: AppContext, id: Id, without: Without = ()) -> Response:
    study, server = find_study(context, id), view.request.base_url
    return view.render(
        "study.html",
        study=study,
        scores=score_study(context, study, without),
        methods=[(name, name, name not in without) for name in METHODS],
        links={one.name: personal_link(one.key, str(server)) for one in list_respondents(context, id)},
        is_local=is_loopback(server.hostname or ""),
    )


@router.post("/studies/{id}/respondents")
def invite_respondent(
    context: AppContext, id: Id, name: Annotated[Text, Form()], renew: Annotated[bool, Form()] = False
) -> Response:
    invite(context, find_study(context, id).name, name, renew=renew)
    return go_to(f"/studies/{id}#respondents")
