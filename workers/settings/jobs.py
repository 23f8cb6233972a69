"""The jobs that a schedule can name."""

from typing import Annotated, Literal

from pydantic import Field

from workers.settings.digests import DigestSettings
from workers.settings.reports import ReportSettings
from workers.settings.schedules import Backup, Batch, Export, Prune, Timing


class ScheduledBatch(Timing, Batch):
    job: Literal["batch"]


class ScheduledExport(Timing, Export):
    job: Literal["export"]


class ScheduledBackup(Timing, Backup):
    job: Literal["backup"]


class ScheduledPrune(Timing, Prune):
    job: Literal["prune"]


class ScheduledDigest(Timing, DigestSettings):
    job: Literal["digest"]


class ScheduledReport(Timing, ReportSettings):
    job: Literal["report"]


Schedule = Annotated[
    ScheduledBatch | ScheduledExport | ScheduledBackup | ScheduledPrune | ScheduledDigest | ScheduledReport,
    Field(discriminator="job"),
]
