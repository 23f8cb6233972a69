"""Stories, digests and rising terms."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response

from interfaces.web.api.extending import fields_of
from interfaces.web.parameters import AppContext, Id, Limit, QueryFilters
from ringkas.messages import LanguageCode
from ringkas.stories.rising import RisingTerm
from storage.stories.reading import Story
from storage.stories.summaries import StorySentence
from workers.actions import stories
from workers.stories.formats import MOST_SENTENCES, DigestFormat
from workers.stories.rendering import render

router = APIRouter(prefix="/api", tags=["Stories"])

Sentences = Annotated[int, Query(ge=1, le=MOST_SENTENCES, description="At most, in a story's summary.")]
Offset = Annotated[int, Query(ge=0, le=100_000, description="How many to skip.")]

_FILES = {
    DigestFormat.TEXT: ("text/plain", "txt"),
    DigestFormat.MARKDOWN: ("text/markdown", "md"),
    DigestFormat.HTML: ("text/html", "html"),
}


@dataclass(frozen=True)
class SummarizedStory(Story):
    summary: tuple[StorySentence, ...]


@router.get("/stories")
def list_stories(
    context: AppContext, filters: QueryFilters, limit: Limit = 20, offset: Offset = 0
) -> list[Story]:
    """The most widely covered first. With no period: the last 24 hours that have matching articles."""
    return stories.list_stories(context, filters, limit, offset)


@router.get("/stories/{id}")
def get_story(context: AppContext, id: Id, sentences: Sentences = 5) -> SummarizedStory:
    """One story with its timeline, and a summary in which each sentence names its article."""
    story, summary = stories.show_story(context, id, sentences)
    return SummarizedStory(**fields_of(story), summary=summary)


@router.get("/rising")
def list_rising_terms(context: AppContext, filters: QueryFilters, limit: Limit = 10) -> list[RisingTerm]:
    """Terms in far more headlines than in the week before. The default period is the last 24 hours."""
    return stories.find_rising_terms(context, filters, limit)


@router.get("/digest", responses={200: {"content": {media: {} for media, _ in _FILES.values()}}})
def get_digest(
    context: AppContext,
    filters: QueryFilters,
    limit: Limit = 10,
    sentences: Sentences = 3,
    format: Annotated[DigestFormat, Query(description="All but JSON come as files.")] = DigestFormat.JSON,
    language: Annotated[LanguageCode | None, Query(description="Default: the `language` setting.")] = None,
) -> Response:
    """The top stories with their summaries, as `ringkas digest` gives them. Default: the last 24 hours."""
    digest = stories.make_digest(context, filters, limit=limit, sentences=sentences)
    text = render(digest, format, language or context.settings.language)
    if format is DigestFormat.JSON:
        return Response(text, media_type="application/json")
    media, ending = _FILES[format]
    saving = f'attachment; filename="digest-{digest.since:%Y-%m-%d}.{ending}"'
    return Response(text, headers={"Content-Disposition": saving}, media_type=media)
