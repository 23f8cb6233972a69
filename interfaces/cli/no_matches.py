"""Why filters chose no article, for every command that would otherwise be silent about a mistyped one."""

from typing import TYPE_CHECKING

from interfaces.cli.output import warn
from storage.filters import Filters, fold_name

if TYPE_CHECKING:
    from workers.context import Context


def explain_no_matches(context: "Context", filters: Filters) -> None:
    from workers.actions.searching import filter_values

    stored = filter_values(context)
    if not stored.sources:
        warn("No articles are stored yet. Start with `ringkas run` or `ringkas import FILE`.")
        return
    warn("No articles match.")
    for one, values in filters.given():
        known = (*stored.of(one), *one.choices)
        folded = set(map(fold_name, known))
        listed = one.repeatable and one.control == "menu"
        for value in (value for value in values if listed and fold_name(value) not in folded):
            choices = ", ".join(known[:30]) + (", ..." if len(known) > 30 else "")
            warn(f"{value!r} is not among the stored {one.field}: {choices or 'there are none'}")


def warn_of_pending_names(context: "Context") -> None:
    from workers.actions.names import names_are_pending

    if names_are_pending(context):
        warn("Older articles have no names or quotations yet. Add them with `ringkas batch --outdated`.")
