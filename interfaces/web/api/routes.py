"""All the API's routes."""

from fastapi import APIRouter, Security
from fastapi.security import HTTPBearer

from interfaces.web.api import (
    articles,
    batches,
    evaluation,
    health,
    names,
    reports,
    stories,
    texts,
    tone,
    watchlists,
)
from interfaces.web.errors import REFUSALS

# This only documents the token. The guard checks it.
_token = HTTPBearer(auto_error=False, description="Needed only where the server has a token.")

router = APIRouter(responses=REFUSALS, dependencies=[Security(_token)])
for module in articles, names, stories, reports, watchlists, texts, tone, evaluation, batches, health:
    router.include_router(module.router)
