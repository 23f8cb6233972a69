"""Health of sources and queues, with retry and batches."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from interfaces.web.api.health import Dismissal, Retry, dismiss_gaps, retry_failed
from interfaces.web.pages.view import Viewer, go_to
from interfaces.web.parameters import AppContext, Fields, Id, Text
from ringkas.summaries.options import METHODS
from storage.filters import Filters
from workers.actions.backfilling import cancel_backfill
from workers.actions.operating import list_parked, run_deliveries
from workers.health.report import report
from workers.runs.starting import cancel_batch, plan_batch, start_batch

router = APIRouter()

_PARKED_SHOWN = 20


class BatchForm(Fields):
    method: Text
    since: Text | None = None
    compare: bool = False


@router.get("/status")
def status_page(
    view: Viewer, context: AppContext, revived: int | None = None, batch: int | None = None
) -> Response:
    health = report(context)
    return view.render(
        "status.html",
        report=health,
        parked=list_parked(context, _PARKED_SHOWN),
        deliveries=run_deliveries(context, health.runs),
        methods=METHODS,
        revived=revived,
        # The address may be old or typed, so the notice is only for a batch that is really queued.
        batch=next(
            (run.id for run in health.runs if (run.id, run.job, run.state) == (batch, "batch", "running")),
            None,
        ),
    )


@router.post("/status/retry")
def retry(context: AppContext, chosen: Annotated[Retry, Form()]) -> Response:
    return go_to("/status", revived=retry_failed(context, chosen).revived)


@router.post("/status/gaps/dismiss")
def dismiss(context: AppContext, chosen: Annotated[Dismissal, Form()]) -> Response:
    dismiss_gaps(context, chosen)
    return go_to("/status")


@router.post("/status/backfills/{id}/cancel")
def stop_backfill(context: AppContext, id: Id) -> Response:
    cancel_backfill(context, id)
    return go_to("/status#backfills")


@router.post("/status/batches")
def queue_batch(context: AppContext, form: Annotated[BatchForm, Form()]) -> Response:
    filters = Filters(since=form.since, zone=context.settings.timezone)
    batch = plan_batch(filters, {"method": form.method}, outdated=False, compare=form.compare)
    return go_to("/status", batch=start_batch(context.database, context.settings, batch).id)


@router.post("/status/batches/{id}/cancel")
def cancel(context: AppContext, id: Id) -> Response:
    cancel_batch(context.database, id)
    return go_to("/status#runs")
