"""Whether a file's numeric dates, such as 04/12/2023, have the day or the month first."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from ringkas.errors import InputError
from workers.files.formats import DateOrder
from workers.files.records import Row

DATE_FIELDS = ("published_at", "time", "modified_at")

_NUMERIC_DATE = re.compile(r"(\D{0,40})(\d\d?)([./-])(\d\d?)(?=\3\d\d)")


def possible_orders(cell: object) -> set[DateOrder]:
    """The orders in which the cell is a date. Empty where the order makes no difference."""
    numeric = _NUMERIC_DATE.match(cell) if isinstance(cell, str) else None
    first, second = (int(numeric[2]), int(numeric[4])) if numeric else (0, 0)
    if first == second or min(first, second) < 1 or max(first, second) > 31:
        return set()
    months = {DateOrder.DAY_FIRST: second, DateOrder.MONTH_FIRST: first}
    return {order for order, month in months.items() if month <= 12}


class DateReader:
    """Rewrites one file's dates day first. An ambiguous date follows the file's other dates."""

    def __init__(self, stated: DateOrder | None, read_again: Callable[[], Iterable[Row]]) -> None:
        self._stated, self._read_again = stated, read_again
        self._evidence: dict[DateOrder, int] | None = None  # the first row that has each order
        self.assumed: str | None = None  # an ambiguous date that nothing in the file settles

    def day_first(self, row: Row) -> Row:
        swapped = {
            field: _NUMERIC_DATE.sub(r"\1\4\3\2", cell, count=1)
            for field in DATE_FIELDS
            if isinstance(cell := row.fields.get(field), str) and self._order(cell) is DateOrder.MONTH_FIRST
        }
        return replace(row, fields=row.fields | swapped) if swapped else row

    def _order(self, cell: str) -> DateOrder | None:
        orders = possible_orders(cell)
        if orders and self._stated:
            if self._stated not in orders:
                raise InputError(f"{cell[:60]!r} is not a {self._stated} date; check --date-order")
            return self._stated
        if len(orders) < 2:
            return next(iter(orders), None)
        evidence = self._scan()
        if len(evidence) > 1:
            rows = " and ".join(f"row {number} is {order}" for order, number in evidence.items())
            raise InputError(f"{cell[:60]!r} is ambiguous; {rows}, so choose with --date-order")
        if not evidence:
            self.assumed = self.assumed or cell
        return next(iter(evidence), DateOrder.DAY_FIRST)

    def _scan(self) -> dict[DateOrder, int]:
        if self._evidence is None:
            self._evidence = {}
            for row in self._read_again():
                for orders in (possible_orders(row.fields.get(field)) for field in DATE_FIELDS):
                    if len(orders) == 1:
                        self._evidence.setdefault(orders.pop(), row.row)
        return self._evidence
