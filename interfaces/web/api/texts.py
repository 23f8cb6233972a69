"""Summarizing and classifying a posted text. Nothing is stored, and no link in it is followed."""

from typing import Any

from fastapi import APIRouter
from pydantic import Field, field_validator

from interfaces.web.parameters import AppContext, Body, Text, readable
from ringkas.errors import InputError
from ringkas.messages import Message
from ringkas.summaries.options import METHODS, SummaryOptions
from ringkas.summaries.summarizer import Summary, summarize_document
from ringkas.text.document import PROFILES, preprocess
from ringkas.topics.classifier import Classification, classify
from storage.filters import MAX_CHARACTERS
from workers.context import Context
from workers.settings.analysis import AnalysisSettings

router = APIRouter(prefix="/api", tags=["Texts"])

MOST_SENTENCES, MOST_WORDS = 100, 5000
_MOST_GIVEN = 20_000  # sentences of a text that comes already split


class Recipe(Body):
    """What is left out stays as the `[analysis]` settings have it. The topic model is always theirs."""

    method: Text | None = Field(default=None, description=f"One of {', '.join(METHODS)}.")
    sentences: int | None = Field(default=None, ge=1, le=MOST_SENTENCES, description="Length in sentences.")
    words: int | None = Field(
        default=None, ge=1, le=MOST_WORDS, description="Length in words, in place of sentences."
    )
    query: Text | None = Field(default=None, max_length=MAX_CHARACTERS, description="Steers the summary.")
    lambda_: float | None = Field(
        default=None, alias="lambda", ge=0, le=1, description="Relevance against variety."
    )
    profile: Text | None = Field(default=None, description=f"Preprocessing: {' or '.join(PROFILES)}.")

    def stated(self) -> dict[str, Any]:
        return self.model_dump(include=set(Recipe.model_fields), exclude_none=True)

    def options(self, context: Context) -> SummaryOptions:
        return context.settings.analysis.overridden(AnalysisSettings.model_construct(**self.stated())).options


class Posted(Body):
    text: str | list[str] = Field(description="The article, or its sentences if it is already split.")
    title: Text | None = Field(default=None, description="Its headline.")

    @field_validator("text", mode="before")
    @classmethod
    def _is_text(cls, text: object) -> object:
        """One plain message, where pydantic would give one for each side of the union."""
        parts: list[Any] = text if isinstance(text, list) else [text]
        if not all(isinstance(part, str) for part in parts):
            raise ValueError(Message("must be a string, or a list of strings"))
        if len(parts) > _MOST_GIVEN:
            raise ValueError(
                Message(
                    "has {count:,} sentences, and the limit is {limit:,}", count=len(parts), limit=_MOST_GIVEN
                )
            )
        readable("".join(parts))
        return text


class ToSummarize(Recipe, Posted):
    pass


@router.post("/summarize")
def summarize_text(context: AppContext, posted: ToSummarize) -> Summary:
    """The best sentences of a text, with their scores. Nothing is stored."""
    options = posted.options(context)
    return summarize_document(preprocess(posted.text, posted.title, PROFILES[options.profile]), options)


@router.post("/classify")
def classify_text(context: AppContext, posted: Posted) -> Classification:
    """The topic of a text, with the words that decided. Nothing is stored."""
    if not "".join([*posted.text, posted.title or ""]).strip():
        raise InputError(Message("there is no text to classify"))
    return classify(posted.text, posted.title, context.settings.analysis.topic_model)
