"""Scores of stored summaries and topics."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from interfaces.web.api.evaluation import Compared, Without
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, QueryFilters
from ringkas.evaluation.summaries import MEASURES
from storage.evaluation.confusion import Cell
from storage.evaluation.groups import GROUPS
from storage.filters import Filters
from workers.actions.evaluation import list_cell, score_summaries, score_topics
from workers.actions.searching import filter_values

router = APIRouter()

NEWEST = 10_000  # how many articles are evaluated when no period is given
PAGE_SIZE = 50


@router.get("/evaluation")
def summaries_page(
    view: Viewer,
    context: AppContext,
    filters: QueryFilters,
    by: str = "method",
    compare: Compared = (),
    without: Without = (),
    whole: bool = False,
    pooled: bool = False,
) -> Response:
    report = score_summaries(
        context, filters, by=by, methods=compare, without=without, newest=_newest(filters, whole)
    )
    return view.render(
        "evaluation_summaries.html",
        filters=filters,
        filter_values=filter_values(context),
        report=report,
        groups=GROUPS,
        measures=MEASURES,
        pooled=pooled,
        newest=NEWEST,
    )


@router.get("/evaluation/topics")
def topics_page(
    view: Viewer,
    context: AppContext,
    filters: QueryFilters,
    by: str = "week",
    compare: Compared = (),
    without: Without = (),
    whole: bool = False,
) -> Response:
    report = score_topics(
        context, filters, by=by, models=compare, without=without, newest=_newest(filters, whole)
    )
    return view.render(
        "evaluation_topics.html",
        filters=filters,
        filter_values=filter_values(context),
        report=report,
        groups=GROUPS,
        newest=NEWEST,
    )


@router.get("/evaluation/topics/articles")
def cell_page(
    view: Viewer,
    context: AppContext,
    filters: QueryFilters,
    against: str,
    model: int,
    truth: str,
    predicted: str,
    compare: Compared = (),
    without: Without = (),
    whole: bool = False,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    cell = Cell(against, model, truth, predicted)
    articles = list_cell(
        context, filters, cell, models=compare, without=without, newest=_newest(filters, whole)
    )
    return view.render(
        "evaluation_cell.html", cell=cell, articles=articles, offset=offset, page_size=PAGE_SIZE
    )


def _newest(filters: Filters, whole: bool) -> int | None:
    return None if whole or filters.since else NEWEST
