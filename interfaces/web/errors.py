"""What went wrong, as a status and one sentence: JSON for programs, and a page for people."""

import logging
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from interfaces.web.guard import TOO_LARGE
from interfaces.web.links import RESPONDENT_PAGES
from interfaces.web.pages.view import View
from ringkas.errors import InputError, NotFoundError, RingkasError
from ringkas.messages import Message, map_text
from storage.database.connection import StorageError
from workers.display.logs import event, redact

# Starlette logs a traceback only for errors that reach the handler of `Exception`.
EXPLAINED = (RingkasError, RequestValidationError, HTTPException, Exception)

_MISTAKES_NAMED = 5
_LONGEST_CAUSE = 1000

_SCHEMA = {"type": "object", "required": ["detail"], "properties": {"detail": {"type": "string"}}}
_CONTENT = {"application/json": {"schema": _SCHEMA}}  # also on a route that otherwise answers in XML
REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"content": _CONTENT, "description": "The request is at fault, and `detail` names the cause"},
    503: {"content": _CONTENT, "description": "The database cannot be used just now"},
}


async def explain(request: Request, error: Exception) -> Response:
    status, *causes = _status_and_causes(request, error)
    causes = [map_text(_printable, cause) for cause in causes]
    path = request.scope["path"]
    if path.startswith("/api/") or path in {"/healthz", "/metrics", "/openapi.json"}:
        response: Response = JSONResponse({"detail": "; ".join(causes)}, status)
    else:
        template = "respondent_error.html" if path.startswith(RESPONDENT_PAGES) else "error.html"
        response = View(request).render(template, status, code=status, causes=causes)
    response.headers.update(getattr(error, "headers", None) or {})
    if status == 503:
        response.headers["Retry-After"] = "10"
    return response


def _printable(text: str) -> str:
    """A cause may quote the request, which can be long and need not be valid Unicode."""
    return text[:_LONGEST_CAUSE].encode(errors="backslashreplace").decode()


def _status_and_causes(request: Request, error: Exception) -> tuple[int, *tuple[str, ...]]:
    match error:
        case RequestValidationError():
            return 422, *map(_describe, error.errors()[:_MISTAKES_NAMED])
        case InputError():
            return 422, str(error)
        case NotFoundError():
            return 404, str(error)
        case StorageError():
            event("a request failed", logging.WARNING, cause=str(error))
            return 503, redact(str(error))
        case HTTPException(status_code=status):
            known = {
                404: Message("nothing is at this address; /api lists the routes"),
                405: Message("this address does not take {method}", method=request.method),
                413: TOO_LARGE,
            }
            return status, known.get(status, error.detail)
    return 500, Message("Ringkas failed; the server's log has the cause")


def _describe(mistake: dict[str, Any]) -> str:
    if mistake["type"] == "json_invalid":
        return f"the body is not valid JSON: {mistake['ctx']['error']}"
    place = ".".join(map(str, mistake["loc"][1:]))
    if not place and mistake["type"] in {"missing", "model_attributes_type"}:
        return "the body must be a JSON object, sent with `Content-Type: application/json`"
    problem = _problem(mistake)
    return Message("{place}: {problem}", place=place, problem=problem) if place else problem


def _problem(mistake: dict[str, Any]) -> str:
    """Pydantic's wording as a message, for the mistakes that a page's visitor can make."""
    if mistake["type"] == "value_error":
        return str(mistake["ctx"]["error"])
    limit = str(next(iter(mistake.get("ctx", {}).values()), "")).removesuffix(".0")
    known = {
        "extra_forbidden": Message("no such field"),
        "missing": Message("Field required"),
        "finite_number": Message("Input should be a finite number"),
        "float_parsing": Message("Input should be a valid number, unable to parse string as a number"),
        "int_parsing": Message("Input should be a valid integer, unable to parse string as an integer"),
        "bool_parsing": Message("Input should be a valid boolean, unable to interpret input"),
        "greater_than_equal": Message("Input should be greater than or equal to {limit}", limit=limit),
        "less_than_equal": Message("Input should be less than or equal to {limit}", limit=limit),
        "string_too_long": Message("String should have at most {limit} characters", limit=limit),
    }
    return known.get(mistake["type"], str(mistake["msg"]))
