"""Top affairs, one affair, one story, a timeline, and the digest."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Response

from interfaces.web.api.stories import Offset, Sentences
from interfaces.web.language import language_of
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, Id, Limit, QueryFilters, as_parameters, pinned_parameters
from storage.filters import Filters
from workers.actions import stories
from workers.actions.searching import filter_values
from workers.stories import wording

router = APIRouter()


@router.get("/stories")
def stories_page(
    view: Viewer, context: AppContext, filters: QueryFilters, limit: Limit = 20, offset: Offset = 0
) -> Response:
    period = stories.with_latest_period(context, filters)
    return view.render(
        "stories.html",
        filters=filters,
        filter_values=filter_values(context),
        period=period.period(),
        counted_with=pinned_parameters(period),
        ranking=stories.list_affairs(context, period, limit, offset),
        limit=limit,
        offset=offset,
    )


@router.get("/stories/{id}")
def story_page(
    view: Viewer, context: AppContext, id: Id, filters: QueryFilters, sentences: Sentences = 5
) -> Response:
    story, summary = stories.show_story(context, id, sentences, filters)
    return view.render(
        "story.html",
        story=story,
        summary=summary,
        counted_with=as_parameters(filters),
        period=filters.period(),
        scope=_scope(view, filters),
        all_articles=stories.count_story(context, id),
    )


@router.get("/affairs/{id}")
def affair_page(
    view: Viewer, context: AppContext, id: Id, filters: QueryFilters, sentences: Sentences = 3
) -> Response:
    found = stories.show_affair(context, id, sentences, filters)
    return view.render(
        "affair.html",
        affair=found.affair,
        summary=found.summary,
        timeline=found.timeline,
        counted_with=pinned_parameters(found.filters),
        between=partial(pinned_parameters, found.filters),
        period=found.filters.period(),
        scope=_scope(view, filters),
    )


@router.get("/timeline")
def timeline_page(view: Viewer, context: AppContext, filters: QueryFilters) -> Response:
    timeline, period = stories.make_timeline(context, filters)
    return view.render(
        "timeline.html",
        filters=filters,
        filter_values=filter_values(context),
        timeline=timeline,
        between=partial(pinned_parameters, period),
        period=period.period(),
    )


@router.get("/digest")
def digest_page(
    view: Viewer, context: AppContext, filters: QueryFilters, limit: Limit = 10, sentences: Sentences = 3
) -> Response:
    period = stories.with_latest_period(context, filters)
    return view.render(
        "digest.html",
        filters=filters,
        filter_values=filter_values(context),
        digest=stories.make_digest(context, period, limit=limit, sentences=sentences),
        parameters=as_parameters(period),
        counted_with=pinned_parameters(period),
        scope=wording.scope(filters, language_of(view.request)),
        wording=wording,
        sentences=sentences,
        limit=limit,
    )


def _scope(view: Viewer, filters: Filters) -> str:
    """The filters that the reader chose. Lists add `dated` to their links by themselves."""
    return wording.scope(replace(filters, dated=None), language_of(view.request))
