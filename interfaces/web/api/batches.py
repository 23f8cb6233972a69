"""Analysing stored articles again. The server only records a batch; the pipeline does it."""

from dataclasses import dataclass

from fastapi import APIRouter, Response
from pydantic import Field

from interfaces.web.api.extending import fields_of
from interfaces.web.api.texts import Recipe
from interfaces.web.parameters import AppContext, Body, FilterParameters, Id
from storage.queue.runs import Run
from workers.actions.operating import load_run
from workers.runs.starting import cancel_batch, plan_batch, start_batch

router = APIRouter(prefix="/api", tags=["Batches"])

_NOTE = "This server does not analyse. The batch is done by whichever `ringkas run` or worker is running."


class BatchFilters(FilterParameters, Body):
    pass


class NewBatch(Body):
    filters: BatchFilters = Field(default_factory=BatchFilters, description="As in a search. Default: all.")
    analysis: Recipe = Field(default_factory=Recipe, description="As for /api/summarize.")
    outdated: bool = Field(default=False, description="Only those analysed by another model.")
    only: list[str] = Field(default=[], description="Only these kinds of result, such as topic.")
    compare: bool = Field(default=False, description="Store the results, but go on showing the old.")


@dataclass(frozen=True)
class StartedBatch(Run):
    note: str = _NOTE


@router.post("/batches", status_code=202)
def start_new_batch(context: AppContext, new: NewBatch, response: Response) -> StartedBatch:
    """Queue a batch for whichever `ringkas run` or worker is running, or find the same unfinished one."""
    batch = plan_batch(
        new.filters.filters(context),
        new.analysis.stated(),
        outdated=new.outdated,
        compare=new.compare,
        only=new.only,
    )
    run = start_batch(context.database, context.settings, batch)
    response.headers["Location"] = f"/api/batches/{run.id}"
    return StartedBatch(**fields_of(run))


@router.get("/batches/{id}")
def get_batch(context: AppContext, id: Id) -> Run:
    """How far a batch has come."""
    return load_run(context, id)


@router.delete("/batches/{id}")
def stop_batch(context: AppContext, id: Id) -> Run:
    """Cancel what is left of a batch. Its results so far stay."""
    return cancel_batch(context.database, id)
