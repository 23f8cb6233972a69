"""One article: the chosen sentences in their place, methods compared, its topic and its tone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from pydantic import Field

from interfaces.web.annotations import annotate
from interfaces.web.pages.tone import tone_panel
from interfaces.web.pages.view import Viewer, go_to
from interfaces.web.parameters import AppContext, Fields, Id, Text
from ringkas.summaries.options import METHODS, SummaryOptions
from ringkas.summaries.summarizer import Summary, SummarySentence, summarize_document
from ringkas.text.document import PROFILES, preprocess
from storage.archive.articles import Article
from storage.results.summary import ChosenSentence
from storage.search.details import Details
from workers.actions.articles import (
    correct_topic,
    list_corrections,
    show_article,
    topic_choices,
    undo_correction,
)
from workers.actions.searching import load_articles

router = APIRouter()

_MOST_COMPARED = 500  # sentences: a longer text is not summarized anew at each visit


@dataclass(frozen=True)
class ShownSummary:
    """One method's sentences, by their position."""

    method: str
    sentences: dict[int, ChosenSentence | SummarySentence]
    parameters: dict[str, object] | None = None  # only of a stored one


def selection_of(summary: Summary) -> ShownSummary:
    return ShownSummary(summary.method, {sentence.index: sentence for sentence in summary.sentences})


class ArticleState(Fields):
    show: int = Field(0, ge=0)  # which summary
    subject: Text = ""
    # The correction form, as the language switch sends it.
    respondent: Text = ""
    tone: Text = ""
    topic: Text = ""
    whole: bool = False


@router.get("/articles/{id}")
def article_page(
    view: Viewer, context: AppContext, id: Id, asked: Annotated[ArticleState, Query()]
) -> Response:
    details = show_article(context, id)
    stored = load_articles(context, [id])
    topics = topic_choices(context, id) if details.classifications else []
    corrections = [one for one in list_corrections(context, id) if not one.undone_at]
    selections = [
        ShownSummary(one.method, {sentence.position: sentence for sentence in one.sentences}, one.parameters)
        for one in details.summaries
    ]
    if stored and _is_comparable(details):
        missing = [name for name in METHODS if name not in {one.method for one in selections}]
        selections += _summarize_now(stored[id], missing, context.settings.analysis.options)
    return view.render(
        "article.html",
        article=details,
        pieces=annotate([one.text for one in details.sentences], details.entities, details.quotes),
        selections=selections,
        draft=asked,
        shown=asked.show if asked.show < len(selections) else 0,
        topics=topics,
        correction=next(iter(corrections), None),
        tone_panel=tone_panel(context, details, asked.subject),
        respondent=view.recall("respondent"),
    )


@router.post("/articles/{id}/topic")
def correct(
    view: Viewer,
    context: AppContext,
    id: Id,
    respondent: Annotated[Text, Form()],
    topic: Annotated[Text, Form()],
) -> Response:
    correct_topic(context, id, respondent, topic)
    response = go_to(f"/articles/{id}#topic")
    view.remember(response, "respondent", " ".join(respondent.split()))
    return response


@router.post("/articles/{id}/topic/{correction}/undo")
def undo(context: AppContext, id: Id, correction: Id) -> Response:
    undo_correction(context, id, correction)
    return go_to(f"/articles/{id}#topic")


def _is_comparable(details: Details) -> bool:
    return (
        bool(details.summaries) and details.content == "full" and 1 < len(details.sentences) <= _MOST_COMPARED
    )


def _summarize_now(
    article: Article, methods: Sequence[str], options: SummaryOptions
) -> Iterator[ShownSummary]:
    document = preprocess(article.sentences or article.text, article.title, PROFILES[options.profile])
    for method in methods:
        yield selection_of(summarize_document(document, replace(options, method=method)))
