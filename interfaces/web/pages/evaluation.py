"""Scores of stored summaries and topics."""

from fastapi import APIRouter, Response

from interfaces.web.api.evaluation import Compared
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, QueryFilters
from ringkas.evaluation.summaries import MEASURES
from storage.evaluation.groups import GROUPS
from storage.filters import Filters
from workers.actions.evaluation import score_summaries, score_topics
from workers.actions.searching import filter_values

router = APIRouter()

NEWEST = 10_000  # articles, where no period says how far back to read


@router.get("/evaluation")
def summaries_page(
    view: Viewer,
    context: AppContext,
    filters: QueryFilters,
    by: str = "method",
    compare: Compared = (),
    whole: bool = False,
) -> Response:
    report = score_summaries(context, filters, by=by, methods=compare, newest=_newest(filters, whole))
    return view.render(
        "evaluation_summaries.html",
        filters=filters,
        filter_values=filter_values(context),
        report=report,
        groups=GROUPS,
        measures=MEASURES,
        newest=NEWEST,
    )


@router.get("/evaluation/topics")
def topics_page(
    view: Viewer,
    context: AppContext,
    filters: QueryFilters,
    by: str = "week",
    compare: Compared = (),
    whole: bool = False,
) -> Response:
    report = score_topics(context, filters, by=by, models=compare, newest=_newest(filters, whole))
    return view.render(
        "evaluation_topics.html",
        filters=filters,
        filter_values=filter_values(context),
        report=report,
        groups=GROUPS,
        newest=NEWEST,
    )


def _newest(filters: Filters, whole: bool) -> int | None:
    return None if whole or filters.since else NEWEST
