"""Tone: of a posted text, of a stored article towards a subject, and people's corrections."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from interfaces.web.api.texts import Posted
from interfaces.web.parameters import AppContext, Body, Id, Text, one_of
from ringkas.tone.classifier import Tone, classify_tone
from ringkas.tone.labels import TONES
from storage.tone.corrections import ToneCorrection
from storage.tone.subjects import SubjectTone
from workers.actions import tone

router = APIRouter(prefix="/api", tags=["Tone"])

Subject = Annotated[Text | None, Field(description="A name. Default: the whole article.")]


class ToJudge(Posted):
    subject: Subject = None


class NewCorrection(Body):
    tone: Text = Field(json_schema_extra=one_of(TONES))
    respondent: Text = Field(description="Who makes the correction.")
    subject: Subject = None


@router.post("/tone")
def classify_text_tone(context: AppContext, posted: ToJudge) -> Tone:
    """A text's tone, or its tone towards a subject, with the sentence that decided. Nothing is stored."""
    return classify_tone(posted.text, posted.title, posted.subject, context.settings.analysis.tone_model)


@router.get("/articles/{id}/tone")
def get_tone_towards(
    context: AppContext, id: Id, subject: Annotated[Text, Query(description="A name, such as Pertamina.")]
) -> SubjectTone:
    """A stored article's tone towards a subject. A correction outranks the model."""
    return tone.tone_towards(context, id, subject)


@router.get("/articles/{id}/tone/corrections")
def list_tone_corrections(context: AppContext, id: Id) -> list[ToneCorrection]:
    """Newest first. For each subject, the latest that is not undone is in force."""
    return tone.list_corrections(context, id)


@router.post("/articles/{id}/tone/corrections", status_code=201)
def correct_tone(context: AppContext, id: Id, new: NewCorrection) -> ToneCorrection:
    """Correct the article's tone, or its tone towards a subject."""
    return tone.correct_tone(context, id, new.respondent, new.tone, new.subject)


@router.delete("/articles/{id}/tone/corrections/{correction}")
def undo_tone_correction(context: AppContext, id: Id, correction: Id) -> ToneCorrection:
    """Undo this correction and no other."""
    return tone.undo_correction(context, id, correction)
