"""Top stories, one story, and the digest."""

from fastapi import APIRouter, Response

from interfaces.web.api.stories import Offset, Sentences
from interfaces.web.pages.view import Viewer
from interfaces.web.parameters import AppContext, Id, Limit, QueryFilters, as_parameters
from storage.search.facets import filter_values
from storage.stories.reading import load_story, top_stories
from storage.stories.summaries import summarize_stories
from workers.stories.digests import build_digest
from workers.stories.periods import with_latest_period

router = APIRouter()


@router.get("/stories")
def stories_page(
    view: Viewer, context: AppContext, filters: QueryFilters, limit: Limit = 20, offset: Offset = 0
) -> Response:
    with context.database.read() as connection:
        period = with_latest_period(connection, filters)
        stories = top_stories(connection, period, limit + 1, offset)
        choices = filter_values(connection)
    return view.render(
        "stories.html",
        filters=filters,
        filter_values=choices,
        period=period.period(),
        stories=stories[:limit],
        offset=offset,
        more=len(stories) > limit,
    )


@router.get("/stories/{id}")
def story_page(view: Viewer, context: AppContext, id: Id, sentences: Sentences = 5) -> Response:
    with context.database.read() as connection:
        story = load_story(connection, id)
        summary = summarize_stories(connection, [story], sentences)[id]
    return view.render("story.html", story=story, summary=summary)


@router.get("/digest")
def digest_page(
    view: Viewer, context: AppContext, filters: QueryFilters, limit: Limit = 10, sentences: Sentences = 3
) -> Response:
    with context.database.read() as connection:
        period = with_latest_period(connection, filters)
        digest = build_digest(connection, period, limit=limit, sentences=sentences)
        choices = filter_values(connection)
    return view.render(
        "digest.html",
        filters=filters,
        filter_values=choices,
        digest=digest,
        parameters=as_parameters(period),
        sentences=sentences,
        limit=limit,
    )
