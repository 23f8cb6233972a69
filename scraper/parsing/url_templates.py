"""The address of an index page, with `{date}`, `{page}` and `{offset:N}` to fill in."""

import re
from datetime import date

from ringkas.errors import InputError

_FIELD = re.compile(
    r"\{(?:date(?::(?P<format>(?:[^{}%]|%[YymdbB]|%-[md])+))?|(?P<page>page)|offset:(?P<step>\d{1,4}))\}"
)


def fill_template(template: str, day: date, page: int = 1) -> str:
    """Pages count from 1. `{offset:20}` is the number of items before the page, at 20 a page."""

    def value(field: re.Match[str]) -> str:
        if field["page"]:
            return str(page)
        if field["step"]:
            return str((page - 1) * int(field["step"]))
        # Not every platform's strftime has the unpadded forms.
        pattern = (field["format"] or "%Y-%m-%d").replace("%-m", str(day.month)).replace("%-d", str(day.day))
        return day.strftime(pattern)

    return _FIELD.sub(value, template)


def is_dated(template: str) -> bool:
    return "{date" in template


def is_paged(template: str) -> bool:
    return "{page}" in template or "{offset:" in template


def check_template(template: str) -> None:
    if unknown := re.search(r"\{[^{}]*\}?|\}", _FIELD.sub("", template)):
        raise InputError(
            f"an index cannot hold {unknown[0]}; use {{date}}, {{date:%d-%m-%Y}}, {{page}} or {{offset:20}}"
        )
    if re.match(r"[^/]*//[^/?#]*\{", template):
        raise InputError("the host of an index cannot depend on the date or page")
