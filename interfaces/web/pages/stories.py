"""Top stories, one story, and the digest."""

from fastapi import APIRouter, Response

from interfaces.web.api.stories import Offset, Sentences
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, Id, Limit, QueryFilters, as_parameters
from workers.actions.searching import filter_values
from workers.actions.stories import list_stories, make_digest, show_story, with_latest_period

router = APIRouter()


@router.get("/stories")
def stories_page(
    view: Viewer, context: AppContext, filters: QueryFilters, limit: Limit = 20, offset: Offset = 0
) -> Response:
    period = with_latest_period(context, filters)
    stories = list_stories(context, period, limit + 1, offset)
    return view.render(
        "stories.html",
        filters=filters,
        filter_values=filter_values(context),
        period=period.period(),
        stories=stories[:limit],
        offset=offset,
        more=len(stories) > limit,
    )


@router.get("/stories/{id}")
def story_page(view: Viewer, context: AppContext, id: Id, sentences: Sentences = 5) -> Response:
    story, summary = show_story(context, id, sentences)
    return view.render("story.html", story=story, summary=summary)


@router.get("/digest")
def digest_page(
    view: Viewer, context: AppContext, filters: QueryFilters, limit: Limit = 10, sentences: Sentences = 3
) -> Response:
    period = with_latest_period(context, filters)
    digest = make_digest(context, period, limit=limit, sentences=sentences)
    return view.render(
        "digest.html",
        filters=filters,
        filter_values=filter_values(context),
        digest=digest,
        parameters=as_parameters(period),
        sentences=sentences,
        limit=limit,
    )
