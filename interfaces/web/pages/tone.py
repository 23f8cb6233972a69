"""The article page's tone panel: what it shows, and its forms."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, Response

from interfaces.web.links import address
from interfaces.web.pages.view import Viewer, go_to
from interfaces.web.parameters import AppContext, Id, Text
from ringkas.tone.labels import TONES
from storage.search.details import Details
from storage.tone.corrections import ToneCorrection
from storage.tone.subjects import SubjectTone
from workers.actions import tone as actions
from workers.context import Context

router = APIRouter()


@dataclass(frozen=True)
class TonePanel:
    corrections: list[ToneCorrection]
    subject: str | None
    towards: SubjectTone | None
    choices: tuple[str, ...] = TONES


def tone_panel(context: Context, article: Details, subject: str) -> TonePanel | None:
    if not article.analysed_at:
        return None
    corrections = list(actions.corrections_in_force(context, article.id).values())
    if not (subject := subject.strip()):
        return TonePanel(corrections, None, None)
    return TonePanel(corrections, subject, actions.tone_towards(context, article.id, subject))


@router.post("/articles/{id}/tone")
def correct(
    view: Viewer,
    context: AppContext,
    id: Id,
    respondent: Annotated[Text, Form()],
    tone: Annotated[Text, Form()],
    subject: Annotated[Text, Form()] = "",
    whole: Annotated[bool, Form()] = False,
) -> Response:
    towards = None if whole else subject.strip() or None
    response = _back_to_panel(actions.correct_tone(context, id, respondent, tone, towards))
    view.remember(response, "respondent", " ".join(respondent.split()))
    return response


@router.post("/articles/{id}/tone/{correction}/undo")
def undo(context: AppContext, id: Id, correction: Id) -> Response:
    return _back_to_panel(actions.undo_correction(context, id, correction))


def _back_to_panel(correction: ToneCorrection) -> Response:
    return go_to(address(f"/articles/{correction.article_id}", subject=correction.subject) + "#tone")
