"""What a respondent's personal link opens. Nothing here says what the system or anyone else chose.

The guard lets these addresses through without the server's token, so every route depends on `Visitor`.
"""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Response

from interfaces.web.links import RESPONDENT_PAGES, personal_link
from interfaces.web.pages.view import View, Viewer, go_to
from interfaces.web.parameters import AppContext, Fields, Id, Text
from storage.studies.picks import Sheet, TextChangedError
from storage.studies.respondents import Respondent
from workers.actions.studies import find_respondent, list_entries, load_sheet, next_article, save_picks
from workers.context import Context

router = APIRouter(prefix=RESPONDENT_PAGES + "{key}")


def _respondent(context: AppContext, key: Text) -> Respondent:
    return find_respondent(context, key)


Visitor = Annotated[Respondent, Depends(_respondent)]


class Draft(Fields):
    """The sheet's form. The language switch sends it in the query string, so that unsaved ticks survive."""

    revision: int | None = None
    pick: tuple[int, ...] = ()
    topic: Text | None = None


class SheetForm(Draft):
    revision: int


@router.get("")
def respondent_page(view: Viewer, context: AppContext, respondent: Visitor) -> Response:
    entries, home = list_entries(context, respondent), personal_link(respondent.key)
    return view.render("respondent_home.html", respondent=respondent, home=home, entries=entries)


@router.get("/next")
def go_to_next(context: AppContext, respondent: Visitor) -> Response:
    article, home = next_article(context, respondent), personal_link(respondent.key)
    return go_to(f"{home}/articles/{article}" if article else home)


@router.get("/articles/{article}")
def sheet_page(
    view: Viewer, context: AppContext, respondent: Visitor, article: Id, draft: Annotated[Draft, Query()]
) -> Response:
    sheet = load_sheet(context, respondent, article)
    if draft.revision is None:
        draft = Draft(revision=sheet.revision, pick=sheet.picks, topic=sheet.topic)
    return _render(view, context, respondent, sheet, draft, refused=False)


@router.post("/articles/{article}")
def hand_in(
    view: Viewer, context: AppContext, respondent: Visitor, article: Id, answer: Annotated[SheetForm, Form()]
) -> Response:
    sheet = load_sheet(context, respondent, article)
    if len(answer.pick) == sheet.wanted:
        try:
            save_picks(context, respondent, article, answer.pick, answer.revision, answer.topic)
        except TextChangedError:
            sheet = load_sheet(context, respondent, article)
        else:
            return go_to(f"{personal_link(respondent.key)}/next")
    return _render(view, context, respondent, sheet, answer, refused=True)


def _render(
    view: View, context: Context, respondent: Respondent, sheet: Sheet, draft: Draft, *, refused: bool
) -> Response:
    entries, changed = list_entries(context, respondent), draft.revision != sheet.revision
    return view.render(
        "sheet.html",
        422 if refused else 200,
        respondent=respondent,
        home=personal_link(respondent.key),
        entries=entries,
        number=[entry.article_id for entry in entries].index(sheet.article_id) + 1,
        sheet=sheet,
        changed=changed,
        refused=refused,
        picks=() if changed else draft.pick,
        topic=draft.topic,
    )
