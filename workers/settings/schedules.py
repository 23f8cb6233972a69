"""`[[schedules]]`: a cron line, and one job with its parameters."""

from datetime import date, datetime
from typing import Annotated, Any, Self

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from storage.filters import Filters
from workers.files.formats import FileFormat, format_of
from workers.settings.analysis import AnalysisSettings
from workers.settings.base import Section, SettingsPath, ZoneName

_CRON_NAMES = {
    "@hourly": "0 * * * *",
    **dict.fromkeys(("@daily", "@midnight"), "0 0 * * *"),
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    **dict.fromkeys(("@yearly", "@annually"), "0 0 1 1 *"),
}


def _as_written(filters: Any) -> Any:
    """TOML reads a bare 2026-08-12 as a date."""
    if not isinstance(filters, dict):
        return filters
    return {name: value.isoformat() if isinstance(value, date) else value for name, value in filters.items()}


def _with_real_dates(filters: Filters) -> Filters:
    filters.period()
    return filters


FilterSettings = Annotated[Filters, BeforeValidator(_as_written), AfterValidator(_with_real_dates)]


class Batch(Section):
    filters: FilterSettings = Filters()
    analysis: AnalysisSettings = Field(default_factory=AnalysisSettings)
    outdated: bool = False
    compare: bool = False
    only: tuple[str, ...] = Field(default=(), exclude_if=lambda names: not names)  # kinds of result

    @field_validator("only")
    @classmethod
    def _are_kinds(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        from storage.results.kinds import KINDS  # slow to import, and seldom needed here

        known = [kind.name for kind in KINDS]
        if unknown := [name for name in names if name not in known]:
            raise ValueError(f"{unknown[0]!r} is no kind of result; choose from {', '.join(known)}")
        return names


class Export(Section):
    path: SettingsPath
    format: FileFormat | None = None
    filters: FilterSettings = Filters()

    @model_validator(mode="after")
    def _has_a_format(self) -> Self:
        _ = self.format or format_of(self.path)
        return self


class Backup(Section):
    path: SettingsPath


class Prune(Section):
    keep_days: int = Field(gt=0, le=36_500)
    dry_run: bool = False


class Timing(Section):
    name: str = Field(min_length=1, max_length=100)
    cron: str
    timezone: ZoneName | None = None

    @field_validator("cron")
    @classmethod
    def _is_cron(cls, line: str) -> str:
        line = _CRON_NAMES.get(line.strip().lower(), line)
        if len(line.split()) != 5:  # CronSim would take a sixth field for seconds, and put it first
            raise ValueError(
                f"{line!r} is not a cron line: give five fields (minute, hour, day, month, weekday), "
                f"or one of {', '.join(_CRON_NAMES)}"
            )
        try:
            next(CronSim(line, datetime.now().astimezone()))
        except (CronSimError, StopIteration) as error:
            raise ValueError(f"{line!r} is not a cron line that ever comes round ({error})") from None
        return line
