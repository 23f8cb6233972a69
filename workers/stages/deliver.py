"""Deliver: send an alert or a digest to a destination."""

from collections.abc import Sequence

from sqlalchemy import Connection

from storage.claims import Claim
from storage.jobs import Job
from workers.context import Context

BUNDLE = 1


def work(context: Context, claim: Claim) -> None:
    raise NotImplementedError


def give_up(connection: Connection, parked: Sequence[Job]) -> None:
    raise NotImplementedError
