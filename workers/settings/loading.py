"""Reads the settings, and says plainly what is wrong with them."""

import os
import re
import tomllib
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import SettingsError

from ringkas.errors import InputError
from storage.filters import Filters
from workers.settings.base import Section, beside_settings, settings_file
from workers.settings.root import Settings

_SQLITE = "sqlite:///"


def load_settings() -> Settings:
    _refuse_mistyped_variables()
    return parse_settings(read_settings_text())


def read_settings_text() -> str:
    path = settings_file()
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        if os.environ.get("RINGKAS_CONFIG"):
            raise InputError(f"RINGKAS_CONFIG names {path}, which does not exist") from None
        return ""
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8; save it as UTF-8") from None


def parse_settings(text: str) -> Settings:
    try:
        values: dict[str, Any] = tomllib.loads(text)
        if private := [name for name in values if name.startswith("_")]:  # pydantic-settings would obey these
            raise InputError(f"{settings_file()}: {private[0]}: no such setting")
        if isinstance(url := values.get("database_url"), str):
            values["database_url"] = _anchored(url)
        return Settings(**values)
    except tomllib.TOMLDecodeError as error:
        hint = "; put a path with backslashes in single quotes" if re.search(r'".*\\', text) else ""
        raise InputError(f"{settings_file()} is not valid TOML: {error}{hint}") from None
    except SettingsError as error:
        raise InputError(f"a RINGKAS_ variable cannot be read: {error}") from None
    except ValidationError as error:
        raise InputError(f"in {settings_file()} or a RINGKAS_ variable: {describe(error)}") from None


def _anchored(url: str) -> str:
    """Resolve a relative SQLite path from the settings file's folder, not from the working directory."""
    if not re.match(rf"{_SQLITE}(?![A-Za-z]:[/\\])[^/\\~:]", url):
        return url
    return f"{_SQLITE}{quote(str(beside_settings(Path())))}/{url.removeprefix(_SQLITE)}"


def describe(error: ValidationError) -> str:
    """Each mistake with the name of its setting, and never its value, which may be a secret."""
    mistakes = error.errors()
    unknown = [mistake for mistake in mistakes if _is_unknown(mistake)]
    return "; ".join(map(_describe, unknown or mistakes))


def _is_unknown(mistake: ErrorDetails) -> bool:
    return mistake["type"] in {"extra_forbidden", "unexpected_keyword_argument"}


def _describe(mistake: ErrorDetails) -> str:
    place = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in mistake["loc"])
    if _is_unknown(mistake):
        hint = _hint(mistake["loc"])
        problem = f"no such setting ({hint})" if hint else "no such setting"
    elif mistake["type"] == "union_tag_not_found":
        problem = f"{mistake['ctx']['discriminator']} is missing"
    else:
        problem = mistake["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list")
        if mistake["type"] == "tuple_type" and len(mistake["loc"]) == 1:
            problem += f"; head each entry with double brackets: [[{mistake['loc'][0]}]]"
    return f"{place.lstrip('.')}: {problem}" if place else problem


def _hint(place: tuple[int | str, ...]) -> str | None:
    name = str(place[-1])
    if "filters" in place:
        names = {field.name for field in fields(Filters)}
    elif name in Settings.model_fields:
        return "there is one for the top of the file, above any [section]"
    elif homes := [section for section, setting in _nested_names() if setting == name]:
        return f"there is one under [{homes[0]}]"
    else:
        names = _names_in(Settings) | _names_in(Section)
    meant = get_close_matches(name, names - {name}, n=1)
    return f"did you mean {meant[0]}?" if meant else None


def _names_in(model: type[BaseModel]) -> set[str]:
    """Its settings and those of its subclasses."""
    own = {field.alias or name for name, field in model.model_fields.items()}
    return own.union(*map(_names_in, model.__subclasses__()))


def _nested_names() -> list[tuple[str, str]]:
    return [
        (section, setting)
        for section, field in Settings.model_fields.items()
        for setting in getattr(field.annotation, "model_fields", ())
    ]


def _refuse_mistyped_variables() -> None:
    """Only near misses are refused: orchestrators set variables such as RINGKAS_SERVICE_HOST on their own."""
    known = [*Settings.model_fields, "config"]
    for variable in os.environ:
        name = variable.lower().removeprefix("ringkas_")
        if name == variable.lower() or name.partition("__")[0] in known:
            continue
        nested = ["__".join(pair) for pair in _nested_names()]
        if meant := get_close_matches(name, known + nested, n=1, cutoff=0.75):
            raise InputError(f"{variable}: no such setting (did you mean RINGKAS_{meant[0].upper()}?)")
