"""Paste a text to summarize it."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from pydantic import Field

from interfaces.web.api.texts import MOST_SENTENCES, MOST_WORDS, Recipe
from interfaces.web.pages.articles import selection_of
from interfaces.web.pages.view import View, Viewer
from interfaces.web.parameters import AppContext, Fields, Text
from ringkas.analysis import Analysis, analyze
from ringkas.errors import InputError
from ringkas.summaries.options import METHODS
from storage.filters import MAX_CHARACTERS
from workers.context import Context

router = APIRouter()


class Pasted(Fields):
    """The form as it was typed. It is checked later, so that a mistake comes back with the text."""

    text: Text = ""
    title: Text = ""
    method: Text | None = None
    length: int | None = None
    unit: Literal["sentences", "words"] = "sentences"
    query: Text | None = Field(default=None, max_length=MAX_CHARACTERS)
    draft: bool = False  # sent by the language switch, before there is a result


@router.get("/summarize")
def paste_page(view: Viewer, context: AppContext) -> Response:
    usual = context.settings.analysis
    pasted = Pasted(
        method=usual.method,
        length=usual.words or usual.sentences,
        unit="words" if usual.words else "sentences",
        query=usual.query,
    )
    return _render(view, pasted)


@router.post("/summarize")
def summarize_pasted(view: Viewer, context: AppContext, pasted: Annotated[Pasted, Form()]) -> Response:
    try:
        return _render(view, pasted, None if pasted.draft else _analyze(context, pasted))
    except InputError as error:
        return _render(view, pasted, cause=str(error))


def _analyze(context: Context, pasted: Pasted) -> Analysis:
    usual, most = context.settings.analysis, MOST_WORDS if pasted.unit == "words" else MOST_SENTENCES
    if pasted.length is not None and not 1 <= pasted.length <= most:
        raise InputError("the length must be from 1 to {most:,}", most=most)
    recipe = Recipe.model_validate({"method": pasted.method, pasted.unit: pasted.length})
    return analyze(
        pasted.text.replace("\r\n", "\n"),  # browsers send every line's end so
        pasted.title or None,
        options=replace(recipe.options(context), query=pasted.query),  # an emptied field means no focus
        model=usual.topic_model,
        tone_model=usual.tone_model,
    )


def _render(
    view: View, pasted: Pasted, analysis: Analysis | None = None, cause: str | None = None
) -> Response:
    return view.render(
        "paste.html",
        422 if cause else 200,
        methods=METHODS,
        pasted=pasted,
        analysis=analysis,
        selection=analysis and selection_of(analysis.summary),
        cause=cause,
    )
