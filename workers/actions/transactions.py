"""Turns a function of a connection into an action that opens its own transaction."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from workers.context import Context

P = ParamSpec("P")
R = TypeVar("R")


def reading(query: Callable[Concatenate[Connection, P], R]) -> Callable[Concatenate[Context, P], R]:
    def action(context: Context, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with context.database.read() as connection:
            return query(connection, *args, **kwargs)

    return action


def writing(change: Callable[Concatenate[Connection, P], R]) -> Callable[Concatenate[Context, P], R]:
    def action(context: Context, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with context.database.write() as connection:
            return change(connection, *args, **kwargs)

    return action
