"""Why filters chose no article, for every command that would otherwise be silent about a mistyped one."""

from typing import TYPE_CHECKING

from interfaces.cli.output import warn
from storage.filters import Filters

if TYPE_CHECKING:
    from workers.context import Context


def explain_no_matches(context: "Context", filters: Filters) -> None:
    from storage.search.conditions import fold_name
    from workers.actions.searching import filter_values

    stored = filter_values(context)
    if not stored.sources:
        warn("No articles are stored yet. Start with `ringkas run` or `ringkas import FILE`.")
        return
    warn("No articles match.")
    for name in "topics", "sources", "regions", "sections":
        known = (*getattr(stored, name), *(("national", "regional") if name == "regions" else ()))
        folded = set(map(fold_name, known))
        for value in (value for value in getattr(filters, name) if fold_name(value) not in folded):
            choices = ", ".join(known[:30]) + (", ..." if len(known) > 30 else "")
            warn(f"{value!r} is not among the stored {name}: {choices or 'there are none'}")
