"""Stories, affairs, timelines, digests and rising terms."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response

from interfaces.web.api.extending import fields_of
from interfaces.web.parameters import AppContext, Id, Limit, QueryFilters
from ringkas.messages import LanguageCode
from ringkas.stories.rising import RisingTerm
from storage.stories.affairs import Affair, AffairRanking
from storage.stories.reading import Story
from storage.stories.summaries import StorySentence
from storage.stories.timeline import Timeline
from workers.actions import stories
from workers.stories.formats import MOST_SENTENCES, DigestFormat
from workers.stories.rendering import file_stem, render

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


@dataclass(frozen=True)
class FollowedAffair(Affair):
    summary: tuple[StorySentence, ...]
    timeline: Timeline


@router.get("/stories")
def list_stories(
    context: AppContext, filters: QueryFilters, limit: Limit = 20, offset: Offset = 0
) -> list[Story]:
    """The most widely covered first. With no period: the last 24 hours that have matching articles."""
    return stories.list_stories(context, filters, limit, offset)


@router.get("/stories/{id}")
def get_story(
    context: AppContext, id: Id, filters: QueryFilters, sentences: Sentences = 5
) -> SummarizedStory:
    """One story with its timeline and a cited summary. With filters, only the matching articles count."""
    story, summary = stories.show_story(context, id, sentences, filters)
    return SummarizedStory(**fields_of(story), summary=summary)


@router.get("/affairs")
def list_affairs(
    context: AppContext, filters: QueryFilters, limit: Limit = 20, offset: Offset = 0
) -> AffairRanking:
    """Related stories together, the most widely covered first. The default period is that of /stories."""
    return stories.list_affairs(context, filters, limit, offset)


@router.get("/affairs/{id}")
def get_affair(
    context: AppContext, id: Id, filters: QueryFilters, sentences: Sentences = 3
) -> FollowedAffair:
    """The affair that the story with this id is part of. Give the filters that it was listed with."""
    found = stories.show_affair(context, id, sentences, filters)
    return FollowedAffair(**fields_of(found.affair), summary=found.summary, timeline=found.timeline)


@router.get("/timeline")
def get_timeline(context: AppContext, filters: QueryFilters) -> Timeline:
    """One or two developments a day, and what is new since yesterday. Default period: two weeks."""
    return stories.make_timeline(context, filters)[0]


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
    saving = f'attachment; filename="{file_stem(digest)}.{ending}"'
    return Response(text, headers={"Content-Disposition": saving}, media_type=media)
