"""What went wrong, as a status and one sentence: JSON for programs, and a page for people."""

import logging
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from interfaces.web.guard import TOO_LARGE
from interfaces.web.pages.view import View
from ringkas.errors import InputError, NotFoundError, RingkasError
from storage.database.connection import StorageError
from workers.display.logs import event, redact

# Starlette logs the traceback of what only the last one catches.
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
    status, *causes = _judge(request, error)
    # A cause may quote what was sent, which may be long and need not be valid Unicode.
    causes = [cause[:_LONGEST_CAUSE].encode(errors="backslashreplace").decode() for cause in causes]
    path = request.scope["path"]
    if path.startswith("/api/") or path in {"/healthz", "/metrics", "/openapi.json"}:
        response: Response = JSONResponse({"detail": "; ".join(causes)}, status)
    else:
        response = View(request).render("error.html", status, code=status, causes=causes)
    response.headers.update(getattr(error, "headers", None) or {})
    if status == 503:
        response.headers["Retry-After"] = "10"
    return response


def _judge(request: Request, error: Exception) -> tuple[int, *tuple[str, ...]]:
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
                404: "nothing is at this address; /api lists the routes",
                405: f"this address does not take {request.method}",
                413: TOO_LARGE,
            }
            return status, known.get(status, error.detail)
    return 500, "Ringkas failed; the server's log has the cause"


def _describe(mistake: dict[str, Any]) -> str:
    if mistake["type"] == "json_invalid":
        return f"the body is not valid JSON: {mistake['ctx']['error']}"
    place = ".".join(map(str, mistake["loc"][1:]))
    if not place and mistake["type"] in {"missing", "model_attributes_type"}:
        return "the body must be a JSON object, sent with `Content-Type: application/json`"
    unknown = mistake["type"] == "extra_forbidden"
    problem = "no such field" if unknown else mistake["msg"].removeprefix("Value error, ")
    return f"{place}: {problem}" if place else problem
