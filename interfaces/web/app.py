"""The application: its routes, inside the guard."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from interfaces.web.api.routes import router as api
from interfaces.web.errors import EXPLAINED, explain
from interfaces.web.guard import MAX_BODY, Guard
from interfaces.web.links import RESPONDENT_PAGES
from interfaces.web.live_context import LiveContext
from interfaces.web.pages.routes import router as pages
from interfaces.web.parameters import check_parameters
from workers.context import Context


def create_app(context: Context, host: str, settings_text: str | None = None) -> ASGIApp:
    """`host` is where it listens, and so one of the names that it answers to.

    Given the text that the context's settings came from, it follows later changes to the settings file.
    """
    app = FastAPI(
        title="Ringkas",
        version=version("ringkas"),
        summary="Summaries, topics and stories of Indonesian news.",
        docs_url=None,  # both load scripts from another host; /api stands in for them
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        dependencies=[Depends(check_parameters)],
        exception_handlers=dict.fromkeys(EXPLAINED, explain),
        max_body_size=MAX_BODY,
        form_limits={"max_files": 0, "max_part_size": MAX_BODY},
    )
    app.state.live = LiveContext(context, settings_text)
    app.include_router(api)
    app.include_router(pages)
    mimetypes.add_type("text/css", ".css")  # on Windows, the registry may say otherwise
    static = StaticFiles(directory=Path(__file__).with_name("static"))
    app.mount("/static", static)
    app.mount(f"{RESPONDENT_PAGES}static", static)  # for respondents, who have no token
    settings = context.settings.web
    return Guard(app, settings.token, {*settings.allowed_hosts, host.lower()})
