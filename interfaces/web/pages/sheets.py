"""A respondent's sheet. Nothing that reaches it says which sentences or topic the system chose."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Form, Response

from interfaces.web.pages.view import View, Viewer, go_to
from interfaces.web.parameters import AppContext, Fields, Id, Text
from ringkas.errors import NotFoundError
from storage.studies.picks import TextChangedError
from storage.studies.sets import Study, StudyEntry
from workers.actions.articles import topic_choices
from workers.actions.studies import find_study, list_entries, load_sheet, next_article, submit_sheet
from workers.context import Context

router = APIRouter(prefix="/studies/{id}")


class Answer(Fields):
    revision: int
    pick: tuple[int, ...] = ()
    topic: Text | None = None


@router.get("/next")
def go_to_next(context: AppContext, id: Id, respondent: str) -> Response:
    article = next_article(context, find_study(context, id).name, respondent)
    return go_to(f"/studies/{id}/articles/{article}" if article else f"/studies/{id}", respondent=respondent)


@router.get("/articles/{article}")
def sheet_page(view: Viewer, context: AppContext, id: Id, article: Id, respondent: str) -> Response:
    return _render(view, context, id, article, respondent)


@router.post("/articles/{article}")
def hand_in(
    view: Viewer, context: AppContext, id: Id, article: Id, respondent: str, answer: Annotated[Answer, Form()]
) -> Response:
    _place(context, id, article, respondent)
    sheet = load_sheet(context, article, respondent)
    if answer.revision == sheet.revision and len(answer.pick) != sheet.wanted:
        return _render(view, context, id, article, respondent, "count", answer.pick, answer.topic)
    try:
        submit_sheet(context, article, respondent, answer.pick, answer.revision, answer.topic)
    except TextChangedError:
        return _render(view, context, id, article, respondent, "changed", (), answer.topic)
    return go_to(f"/studies/{id}/next", respondent=respondent)


def _place(
    context: Context, study_id: int, article: int, respondent: str
) -> tuple[Study, list[StudyEntry], int]:
    study = find_study(context, study_id)
    own = list_entries(context, study.name, respondent)
    for number, entry in enumerate(own, 1):
        if entry.article_id == article:
            return study, own, number
    raise NotFoundError(
        "article {article} is not in this study, or is being analysed again just now", article=article
    )


def _render(
    view: View,
    context: Context,
    study_id: int,
    article: int,
    respondent: str,
    mistake: str | None = None,
    picks: Sequence[int] = (),
    topic: str | None = None,
) -> Response:
    study, own, number = _place(context, study_id, article, respondent)
    sheet = load_sheet(context, article, respondent)
    return view.render(
        "sheet.html",
        422 if mistake else 200,
        study=study,
        entries=own,
        number=number,
        sheet=sheet,
        mistake=mistake,
        picks=picks if mistake else sheet.picks,
        topics=topic_choices(context, article),
        topic=topic,
    )
