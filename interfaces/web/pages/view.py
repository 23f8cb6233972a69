"""Renders a template for one request, in the visitor's language."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from interfaces.web.language import language_of
from interfaces.web.links import address
from ringkas.messages.language import LANGUAGES, Language
from storage.filters import FILTERS, time_zone
from storage.search.highlights import segments
from workers.display.hyperlinks import web_link

TEMPLATES = Path(__file__).parents[1] / "templates"

PAGING = ("cursor", "offset", "seen", "back")  # the parameters that say which page of a list is shown

_SECTIONS = {
    "/articles": "/",
    "/affairs": "/stories",
    "/timeline": "/stories",
    "/new-watchlist": "/watchlists",
}
_LANGUAGE_NAMES = {"en": "English", "id": "Indonesia"}
_YEAR = 365 * 86_400


@dataclass(frozen=True)
class View:
    request: Request

    def render(
        self,
        template: str,
        status: int = 200,
        /,
        *,
        query: list[tuple[str, str]] | None = None,
        **values: object,
    ) -> HTMLResponse:
        """`query` is what the page's links and forms keep, if that is not the request's own."""
        request, language = self.request, language_of(self.request).code
        # A form sends its empty fields too. They stay out of links, and so does the language.
        pairs = query or request.query_params.multi_items()
        given = [(name, value) for name, value in pairs if value and name != "lang"]
        live = request.app.state.live
        page = _environment(language, live.context.settings.timezone).get_template(template)
        html = page.render(
            path=request.scope["path"],
            section=_section_of(request.scope["path"]),
            posted=request.method == "POST",
            given=given,
            settings_problem=live.problem,
            vary=partial(_vary, given),
            **values,
        )
        response = HTMLResponse(html, status)
        if request.query_params.get("lang") == language:
            self.remember(response, "lang", language)
        return response

    def remember(self, response: Response, name: str, value: str) -> None:
        response.set_cookie(f"ringkas_{name}", quote(value, safe=""), max_age=_YEAR, httponly=True)

    def recall(self, name: str) -> str:
        return unquote(self.request.cookies.get(f"ringkas_{name}", ""))


async def _view(request: Request) -> View:
    return View(request)


Viewer = Annotated[View, Depends(_view)]


def go_to(path: str, /, **query: object) -> RedirectResponse:
    """After a form is handled. The path is always the route's own choice, never the visitor's."""
    return RedirectResponse(address(path, **query), 303)


def _vary(given: list[tuple[str, str]], path: str, /, **changes: object) -> str:
    """A link with this page's parameters, but from the first page on."""
    return address(path, given, **dict.fromkeys(PAGING) | changes)


def _section_of(path: str) -> str:
    """The entry of the main menu that a page belongs to."""
    first = "/" + path.split("/")[1]
    return _SECTIONS.get(first, first)


def _as_time(language: Language, text: str) -> str:
    """A filter's day or moment as people write it. Other spellings, such as `7d`, stay as typed."""
    if re.match(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            return language.day(moment.date()) + (f", {moment:%H:%M}" if ":" in text else "")
    return text


def _prose(text: str) -> Markup:
    """Messages put commands in backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _environment(code: str, zone: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    LANGUAGES[code].install(environment)
    environment.globals |= {"address": address, "segments": segments, "PAGING": PAGING}
    other = "en" if code == "id" else "id"
    environment.globals["other_language"] = {"code": other, "name": _LANGUAGE_NAMES[other]}
    environment.globals["FILTERS"] = {one.parameter: one for one in FILTERS}
    environment.filters |= {
        "web_link": web_link,
        "prose": _prose,
        "as_time": partial(_as_time, LANGUAGES[code]),
    }
    environment.filters |= {"local": lambda moment: moment.astimezone(time_zone(zone))}
    return environment
