"""Paste a text to summarize it."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from interfaces.web.api.texts import MOST_SENTENCES, Recipe
from interfaces.web.pages.articles import selection_of
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, Fields, Text
from ringkas.analysis import analyze
from ringkas.errors import InputError
from ringkas.summaries.options import METHODS

router = APIRouter()

_FORM: dict[str, object] = {"methods": METHODS, "most": MOST_SENTENCES, "analysis": None, "cause": None}


class Pasted(Fields, Recipe):
    text: Text = ""
    title: Text | None = None


@router.get("/summarize")
def paste_page(view: Viewer, context: AppContext) -> Response:
    return view.render("paste.html", **_FORM, pasted=Pasted(), usual=context.settings.analysis)


@router.post("/summarize")
def summarize_pasted(view: Viewer, context: AppContext, pasted: Annotated[Pasted, Form()]) -> Response:
    """A text that is refused comes back in its box."""
    usual = context.settings.analysis
    values = _FORM | {"pasted": pasted, "usual": usual}
    try:
        text = pasted.text.replace("\r\n", "\n")  # browsers send every line's end so
        analysis = analyze(
            text,
            pasted.title,
            options=pasted.options(context),
            model=usual.topic_model,
            tone_model=usual.tone_model,
        )
    except InputError as error:
        return view.render("paste.html", 422, **values | {"cause": str(error)})
    return view.render(
        "paste.html", **values | {"analysis": analysis, "selection": selection_of(analysis.summary)}
    )
