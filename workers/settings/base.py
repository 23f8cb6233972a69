"""What every part of the settings shares."""

import os
from pathlib import Path
from typing import Annotated

from platformdirs import user_config_path
from pydantic import AfterValidator, BaseModel, ConfigDict

from ringkas.errors import InputError
from storage.filters import time_zone


def settings_file() -> Path:
    return Path(os.environ.get("RINGKAS_CONFIG") or user_config_path("ringkas") / "ringkas.toml").expanduser()


def beside_settings(path: Path) -> Path:
    """Resolve a relative path from the settings file's folder, since a service may start anywhere."""
    try:
        return settings_file().absolute().parent / path.expanduser()
    except RuntimeError:
        raise InputError(f"{path} names no user's home folder; write ~/ for your own") from None


def _known_zone(name: str) -> str:
    return time_zone(name).key


SettingsPath = Annotated[Path, AfterValidator(beside_settings)]
ZoneName = Annotated[str, AfterValidator(_known_zone)]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, validate_by_name=True, allow_inf_nan=False, defer_build=True
    )
