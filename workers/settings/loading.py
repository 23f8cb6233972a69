"""Reads the settings, and says plainly what is wrong with them."""

import os
import tomllib
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import SettingsError

from ringkas.errors import InputError
from storage.filters import Filters
from workers.settings.base import Section, settings_file
from workers.settings.root import Settings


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
        return Settings(**values)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{settings_file()} is not valid TOML: {error}") from None
    except SettingsError as error:
        raise InputError(f"a RINGKAS_ variable cannot be read: {error}") from None
    except ValidationError as error:
        raise InputError(f"in {settings_file()} or a RINGKAS_ variable: {describe(error)}") from None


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
        meant = get_close_matches(str(mistake["loc"][-1]), _names_near(mistake) - {mistake["loc"][-1]}, n=1)
        problem = "no such setting" + (f" (did you mean {meant[0]}?)" if meant else "")
    else:
        problem = mistake["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list")
        if mistake["type"] == "tuple_type" and len(mistake["loc"]) == 1:
            problem += f"; head each entry with double brackets: [[{mistake['loc'][0]}]]"
    return f"{place.lstrip('.')}: {problem}" if place else problem


def _names_near(mistake: ErrorDetails) -> set[str]:
    if "filters" in mistake["loc"]:
        return {field.name for field in fields(Filters)}
    models: list[type[BaseModel]] = [Settings, *Section.__subclasses__()]
    return {field.alias or name for model in models for name, field in model.model_fields.items()}


def _refuse_mistyped_variables() -> None:
    """Only near misses are refused: orchestrators set variables such as RINGKAS_SERVICE_HOST on their own."""
    known = [*Settings.model_fields, "config"]
    for variable in os.environ:
        name = variable.lower().removeprefix("ringkas_")
        if name == variable.lower() or name.partition("__")[0] in known:
            continue
        nested = [
            f"{section}__{setting}"
            for section, field in Settings.model_fields.items()
            for setting in getattr(field.annotation, "model_fields", ())
        ]
        if meant := get_close_matches(name, known + nested, n=1, cutoff=0.75):
            raise InputError(f"{variable}: no such setting (did you mean RINGKAS_{meant[0].upper()}?)")
