"""A respondent's sheet. Nothing that reaches it says which sentences or topic the system chose."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy import Connection

from interfaces.web.api.evaluation import find_study
from interfaces.web.pages.view import View, Viewer, go_to
from interfaces.web.parameters import AppContext, Fields, Id, Text
from ringkas.errors import NotFoundError
from storage.studies.corrections import correct_topic, topic_choices
from storage.studies.picks import TextChangedError, load_sheet, save_picks
from storage.studies.sets import Study, StudyEntry, entries, next_article

router = APIRouter(prefix="/studies/{id}")


class Answer(Fields):
    revision: int
    pick: tuple[int, ...] = ()
    topic: Text | None = None


@router.get("/next")
def go_to_next(context: AppContext, id: Id, respondent: str) -> Response:
    with context.database.read() as connection:
        article = next_article(connection, find_study(connection, id).name, respondent)
    return go_to(f"/studies/{id}/articles/{article}" if article else f"/studies/{id}", respondent=respondent)


@router.get("/articles/{article}")
def sheet_page(view: Viewer, context: AppContext, id: Id, article: Id, respondent: str) -> Response:
    with context.database.read() as connection:
        return _render(view, connection, id, article, respondent)


@router.post("/articles/{article}")
def hand_in(
    view: Viewer, context: AppContext, id: Id, article: Id, respondent: str, answer: Annotated[Answer, Form()]
) -> Response:
    with context.database.read() as connection:
        _place(connection, id, article, respondent)
        sheet = load_sheet(connection, article, respondent)
        if answer.revision == sheet.revision and len(answer.pick) != sheet.wanted:
            return _render(view, connection, id, article, respondent, "count", answer.pick, answer.topic)
    try:
        with context.database.write() as connection:
            save_picks(connection, article, respondent, answer.pick, answer.revision)
            if answer.topic:
                correct_topic(connection, article, respondent, answer.topic)
    except TextChangedError:
        with context.database.read() as connection:
            return _render(view, connection, id, article, respondent, "changed", (), answer.topic)
    return go_to(f"/studies/{id}/next", respondent=respondent)


def _place(
    connection: Connection, study_id: int, article: int, respondent: str
) -> tuple[Study, list[StudyEntry], int]:
    study = find_study(connection, study_id)
    own = entries(connection, study.name, respondent)
    for number, entry in enumerate(own, 1):
        if entry.article_id == article:
            return study, own, number
    raise NotFoundError(f"article {article} is not in this study, or is being analysed again just now")


def _render(
    view: View,
    connection: Connection,
    study_id: int,
    article: int,
    respondent: str,
    mistake: str | None = None,
    picks: Sequence[int] = (),
    topic: str | None = None,
) -> Response:
    study, own, number = _place(connection, study_id, article, respondent)
    sheet = load_sheet(connection, article, respondent)
    return view.render(
        "sheet.html",
        422 if mistake else 200,
        study=study,
        entries=own,
        number=number,
        sheet=sheet,
        mistake=mistake,
        picks=picks if mistake else sheet.picks,
        topics=topic_choices(connection, article),
        topic=topic,
    )
