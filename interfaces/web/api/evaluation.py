"""Scores of stored results, and the respondents' picks behind some of them."""

from io import BytesIO
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from interfaces.web.parameters import AppContext, Id, QueryFilters, one_of
from storage.archive.references import ORIGINS
from storage.evaluation.groups import GROUPS
from storage.evaluation.judgements import TRUTHS
from storage.evaluation.summaries import SummaryReport
from storage.evaluation.topics import TopicReport
from storage.studies.sets import Study
from workers.actions.evaluation import score_summaries, score_topics
from workers.actions.studies import export_study, find_study, list_studies, score_study
from workers.experiments.studies import StudyScores
from workers.files.formats import FileFormat

router = APIRouter(prefix="/api", tags=["Evaluation"])

By = Annotated[str, Query(description="What to break it down by.", json_schema_extra=one_of(GROUPS))]
Compared = Annotated[
    tuple[str, ...], Query(description="Only these, by name, id or model version. May be repeated.")
]
Without = Annotated[tuple[str, ...], Query(description="Leave this method out. May be repeated.")]
Shared = Annotated[bool, Query(description="Only articles that all the compared ones have a result for.")]
Newest = Annotated[
    int | None,
    Query(ge=1, le=100_000, description="Only so many matches, and the older ones that people have judged."),
]

_MEDIA = {
    "jsonl": "application/jsonl",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@router.get("/evaluation/summaries")
def evaluate_summaries(
    context: AppContext,
    filters: QueryFilters,
    by: By = "method",
    references: Annotated[tuple[str, ...], Query(description=f"Only {', '.join(ORIGINS)}.")] = (),
    compare: Compared = (),
    without: Without = (),
    shared: Shared = True,
    newest: Newest = None,
) -> SummaryReport:
    """Summary methods side by side: scores against references, traits, and agreement."""
    return score_summaries(
        context,
        filters,
        by=by,
        references=references,
        methods=compare,
        without=without,
        shared=shared,
        newest=newest,
    )


@router.get("/evaluation/topics")
def evaluate_topics(
    context: AppContext,
    filters: QueryFilters,
    by: By = "week",
    against: Annotated[tuple[str, ...], Query(description=f"Only {' or '.join(TRUTHS)}.")] = (),
    compare: Compared = (),
    without: Without = (),
    shared: Shared = True,
    newest: Newest = None,
) -> TopicReport:
    """Topic models against people's labels and publishers' sections: scores, confusion and drift."""
    return score_topics(
        context,
        filters,
        by=by,
        against=against,
        models=compare,
        without=without,
        shared=shared,
        newest=newest,
    )


@router.get("/studies")
def get_studies(context: AppContext) -> list[Study]:
    """The saved sets of articles, and how far each respondent has come."""
    return list_studies(context)


@router.get("/studies/{id}/scores")
def get_study_scores(context: AppContext, id: Id, without: Without = ()) -> StudyScores:
    """Every summary method against one study's picks, and how far its respondents agree."""
    return score_study(context, find_study(context, id), without)


@router.get(
    "/studies/{id}/picks",
    response_class=Response,
    responses={200: {"content": {media: {} for media in _MEDIA.values()}}},
)
def export_picks(
    context: AppContext, id: Id, format: FileFormat = "jsonl", per: Literal["article", "pick"] = "article"
) -> Response:
    """A study's picks. `ringkas evaluate summaries` and `ringkas import` read the rows per article."""
    study = find_study(context, id)
    file = BytesIO()
    export_study(context, study, per, format, file)
    saving = f'attachment; filename="study-{id}.{format}"'
    return Response(file.getvalue(), headers={"Content-Disposition": saving}, media_type=_MEDIA[format])
