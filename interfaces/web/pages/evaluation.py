"""Scores of stored summaries and topics."""

from fastapi import APIRouter, Response

from interfaces.web.api.evaluation import Compared
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import Chosen, Opened
from ringkas.evaluation.summaries import MEASURES
from storage.evaluation.groups import GROUPS
from storage.evaluation.summaries import compare_summaries
from storage.evaluation.topics import compare_topics
from storage.search.menus import menus

router = APIRouter()


@router.get("/evaluation")
def summaries_page(
    view: Viewer, context: Opened, filters: Chosen, by: str = "method", compare: Compared = ()
) -> Response:
    with context.database.read() as connection:
        report = compare_summaries(connection, filters, by=by, methods=compare)
        choices = menus(connection)
    return view.render(
        "evaluation_summaries.html",
        filters=filters,
        menus=choices,
        report=report,
        groups=GROUPS,
        measures=MEASURES,
    )


@router.get("/evaluation/topics")
def topics_page(
    view: Viewer, context: Opened, filters: Chosen, by: str = "week", compare: Compared = ()
) -> Response:
    with context.database.read() as connection:
        report = compare_topics(connection, filters, by=by, models=compare)
        choices = menus(connection)
    return view.render("evaluation_topics.html", filters=filters, menus=choices, report=report, groups=GROUPS)
