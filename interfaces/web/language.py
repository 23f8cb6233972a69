"""Which language a visitor gets."""

import re

from starlette.requests import HTTPConnection

from ringkas.messages.language import LANGUAGES, Language

_ACCEPTED = re.compile(r"\s*(id|en)(?:-[\w-]+)?\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.IGNORECASE)


def language_of(request: HTTPConnection) -> Language:
    """The `lang` parameter decides, then the cookie that remembers it, then the browser's preference."""
    stated = request.query_params.get("lang"), request.cookies.get("ringkas_lang")
    code = next((code for code in stated if code in LANGUAGES), None)
    return LANGUAGES[code or negotiate(request.headers.get("accept-language", ""))]


def negotiate(accept_language: str) -> str:
    """The language that the browser prefers, or Indonesian if it accepts neither."""
    named = filter(None, map(_ACCEPTED.fullmatch, accept_language[:500].split(",")))
    weighted = [(float(found[2] or 1), found[1].lower()) for found in named]
    return max((one for one in weighted if one[0]), key=lambda one: one[0], default=(0, "id"))[1]
