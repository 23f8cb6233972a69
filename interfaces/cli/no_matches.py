"""Why filters chose no article, for every command that would otherwise be silent about a mistyped one."""

from typing import TYPE_CHECKING

from interfaces.cli.output import warn
from storage.filters import Filters

if TYPE_CHECKING:
    from workers.context import Context


def explain_no_matches(context: "Context", filters: Filters) -> None:
    from workers.actions.searching import filter_values

    if not filter_values(context).sources:
        warn("No articles are stored yet. Start with `ringkas run` or `ringkas import FILE`.")
        return
    warn("No articles match.")
    warn_of_unknown_values(context, filters)


def warn_of_unknown_values(context: "Context", filters: Filters) -> None:
    from workers.actions.searching import filter_values

    stored = filter_values(context)
    for one, value in stored.unknown(filters):
        known = (*stored.of(one), *one.choices)
        choices = ", ".join(known[:30]) + (", ..." if len(known) > 30 else "")
        name = one.field.removeprefix("not_").removeprefix("any_")
        warn(f"{value!r} is not among the stored {name}: {choices or 'there are none'}")


def warn_of_pending_names(context: "Context") -> None:
    from workers.actions.names import names_are_pending

    if names_are_pending(context):
        warn("Older articles have no names or quotations yet. Add them with `ringkas batch --outdated`.")
