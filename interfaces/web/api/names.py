"""People, organizations and places, and what they said."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from interfaces.web.parameters import AppContext, Body, Id, Limit, QueryFilters, one_of
from ringkas.entities.entity import KINDS
from storage.filters import LARGEST_ID
from storage.names.directory import Directory
from storage.names.entities import Name
from storage.names.profile import NameProfile
from storage.names.speakers import Speaker
from workers.actions import names

router = APIRouter(prefix="/api", tags=["Names"])

Kind = Annotated[str | None, Query(description="Only names of this kind.", json_schema_extra=one_of(KINDS))]
Find = Annotated[str | None, Query(max_length=200, description="Only names that contain these words.")]


class Merge(Body):
    into: int = Field(ge=1, le=LARGEST_ID, description="The id of the name to keep.")


@router.get("/names")
def list_names(
    context: AppContext, filters: QueryFilters, kind: Kind = None, find: Find = None, limit: Limit = 20
) -> Directory:
    """The most named in the matching articles, up to `limit` of each kind."""
    return names.list_names(context, filters, kind=kind, find=find, limit=limit)


@router.get("/names/{id}")
def get_entity(context: AppContext, id: Id, filters: QueryFilters) -> NameProfile:
    """One person, organization or place: volume, tone, stories, quotations, and who appears with it."""
    return names.show_entity(context, id, filters)


@router.post("/names/{id}/merge")
def merge_names(context: AppContext, id: Id, merge: Merge) -> Name:
    """Make this name's entity part of another. Returns the whole."""
    return names.merge_names(context, id, merge.into)


@router.post("/names/{id}/separate")
def separate_name(context: AppContext, id: Id) -> Name:
    """Make this name an entity of its own."""
    return names.separate_name(context, id)


@router.get("/speakers")
def list_speakers(
    context: AppContext,
    filters: QueryFilters,
    limit: Limit = 20,
    each: Annotated[int, Query(ge=0, le=100, description="Quotations for each speaker.")] = 3,
) -> list[Speaker]:
    """Who was quoted in the matching articles, and what they said. With no filter: in the latest week."""
    return names.who_was_quoted(context, names.with_latest_days(context, filters), limit=limit, each=each)
