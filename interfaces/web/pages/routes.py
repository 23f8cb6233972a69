"""All the pages."""

from fastapi import APIRouter

from interfaces.web.pages import (
    articles,
    evaluation,
    names,
    news,
    paste,
    reference,
    reports,
    sheets,
    status,
    stories,
    studies,
    tone,
    watchlist_form,
    watchlists,
)

router = APIRouter(include_in_schema=False)
for module in (
    news,
    articles,
    tone,
    stories,
    names,
    reports,
    watchlist_form,
    watchlists,
    evaluation,
    studies,
    sheets,
    paste,
    status,
    reference,
):
    router.include_router(module.router)
