"""Search, counts, single articles and the feed."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request

from interfaces.web.api.extending import fields_of
from interfaces.web.atom import AtomResponse, atom_feed
from interfaces.web.links import address
from interfaces.web.parameters import AppContext, Id, Limit, QueryFilters, one_of
from storage.search.counts import GROUPS, NAME_GROUPS, Counts
from storage.search.details import Details
from storage.search.facets import FilterValues
from storage.search.hits import ORDERS, Hit
from workers.actions import searching
from workers.actions.articles import show_article

router = APIRouter(prefix="/api", tags=["Articles"])

Order = Annotated[str, Query(description="Which come first.", json_schema_extra=one_of(ORDERS))]
Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]
Fold = Annotated[bool, Query(description="One article for each story; `others` counts the rest.")]


@dataclass(frozen=True, kw_only=True)
class ArticleHit(Hit):
    """Each of the marks is the start and end, in characters, of a match in that field."""

    text: str


@dataclass(frozen=True)
class Articles:
    articles: list[ArticleHit]
    next: str | None
    order: str
    window: int | None


@router.get("/articles")
def search_articles(
    context: AppContext,
    filters: QueryFilters,
    order: Order = "time",
    limit: Limit = 20,
    cursor: Cursor = None,
    fold: Fold = False,
) -> Articles:
    """A page of the articles that match. Pass `next` as `cursor` until it is null."""
    page = searching.search_articles(context, filters, order=order, limit=limit, cursor=cursor, fold=fold)
    stored = searching.load_articles(context, [hit.id for hit in page.hits])
    found = [ArticleHit(**fields_of(hit), text=stored[hit.id].text) for hit in page.hits if hit.id in stored]
    return Articles(found, page.next, page.order, page.window)


@router.get("/articles/{id}")
def get_article(context: AppContext, id: Id) -> Details:
    """One article with its sentences, and every stored result, reference and earlier version."""
    return show_article(context, id)


@router.get("/counts")
def count_articles(
    context: AppContext,
    filters: QueryFilters,
    by: Annotated[
        str, Query(description="What to group by.", json_schema_extra=one_of(GROUPS + NAME_GROUPS))
    ] = "day",
    exact: Annotated[bool, Query(description="Count very common words too, rather than a sample.")] = False,
) -> Counts:
    """How many articles match, in all and by day, topic, source, tone, name or region."""
    return searching.count_groups(context, filters, by, exact=exact)


@router.get("/filters")
def list_filter_values(context: AppContext) -> FilterValues:
    """The topics, sources, regions, sections, tones and methods that there are to filter by."""
    return searching.filter_values(context)


@router.get("/feed", response_class=AtomResponse)
def get_feed(
    request: Request, context: AppContext, filters: QueryFilters, limit: Limit = 50, fold: Fold = False
) -> AtomResponse:
    """The newest matches with their summaries, as an Atom feed."""
    hits = searching.search_articles(context, filters, limit=limit, fold=fold).hits
    page = address("/", request.query_params.multi_items(), limit=None)
    named = filter(None, (filters.query, *filters.topics, *filters.sources, *filters.regions))
    return atom_feed(request, " · ".join(("Ringkas", *named)), page, hits, folded=fold)
