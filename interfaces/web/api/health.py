"""Status, metrics, and retrying what failed."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic import Field

from interfaces.web.parameters import AppContext, Body, Limit, Text
from storage.database.connection import StorageError
from storage.filters import LARGEST_ID
from storage.ingestion.health import Parked
from storage.queue.jobs import Kind
from workers.actions import backfilling, operating
from workers.health.metrics import render_metrics
from workers.health.report import HealthReport, report

router = APIRouter(tags=["Health"])


class Retry(Body):
    """With no field set, all that failed."""

    articles: list[Annotated[int, Field(ge=1, le=LARGEST_ID)]] = Field(
        default=[], max_length=1000, description="Only these ids."
    )
    source: Text | None = Field(default=None, description="Only this source's articles.")
    kinds: list[Kind] = Field(default=[], max_length=10, description="Only these kinds of work.")
    causes: list[Text] = Field(
        default=[], max_length=100, description="Only these, as the status names them."
    )


class Dismissal(Body):
    gaps: list[Annotated[int, Field(ge=1, le=LARGEST_ID)]] = Field(min_length=1, max_length=1000)


@dataclass(frozen=True)
class Revived:
    revived: int


@dataclass(frozen=True)
class Dismissed:
    dismissed: int


@router.get("/healthz")
def check_health(context: AppContext) -> dict[str, str]:
    """200 while the server can read its database, else 503. It needs no token, and so tells nothing more."""
    try:
        operating.latest_runs(context, 1)
    except StorageError:
        raise HTTPException(503, "the database cannot be used") from None
    return {"status": "ok"}


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(context: AppContext) -> Response:
    """The status in Prometheus's text format."""
    return Response(render_metrics(report(context)), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.get("/api/status")
def get_status(context: AppContext) -> HealthReport:
    """Sources, queues, schedules and problems. `ok` is false when ingestion has stopped or is behind."""
    return report(context)


@router.get("/api/parked")
def list_parked(context: AppContext, limit: Limit = 100) -> list[Parked]:
    """The articles whose fetch or analysis was given up, newest first."""
    return operating.list_parked(context, limit)


@router.post("/api/retry")
def retry_failed(context: AppContext, retry: Retry) -> Revived:
    """Make failed and parked work due now. The running pipeline, or the next run, then does it."""
    return Revived(
        operating.retry_failed(
            context, source=retry.source, kinds=retry.kinds, causes=retry.causes, article_ids=retry.articles
        )
    )


@router.post("/api/gaps/dismiss")
def dismiss_gaps(context: AppContext, dismissal: Dismissal) -> Dismissed:
    """Stop warning of these unfilled gaps."""
    return Dismissed(backfilling.dismiss_gaps(context, dismissal.gaps))
