"""A table of results, in the two forms that it takes: for reading, and as plain data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ringkas.evaluation.intervals import Estimate
from ringkas.evaluation.significance import PairedTest, holm
from ringkas.evaluation.variants import Setting, Variant, varied_settings


class Difference(Estimate):
    """A difference, which is shown with its sign."""

    def show(self, sign: str = "+") -> str:
        return super().show(sign)


class PValue(float):
    """Shown as `<0.001` where three decimals would make it zero."""


class Exact(float):
    """A setting, which is shown as it was given."""


@dataclass(frozen=True, slots=True)
class ResultTable:
    name: str  # what --table, a sheet and a file call it
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""
    # For reading: a shorter heading for a column, or None to leave the column out.
    headings: Mapping[str, str | None] = field(default_factory=dict)
    appendix: bool = False  # too long to print unless it is asked for

    def for_reading(self) -> tuple[list[str], list[list[str]], list[bool]]:
        """Headings, formatted cells, and whether each column holds numbers."""
        headings = [self.headings.get(column, column) for column in self.columns]
        shown = {place: heading for place, heading in enumerate(headings) if heading is not None}
        return (
            list(shown.values()),
            [[_format(row[place]) for place in shown] for row in self.rows],
            [self._holds(place, int, float, Estimate) for place in shown],
        )

    def as_data(self) -> tuple[list[str], Iterator[list[object]]]:
        """Every column, unrounded. An estimate becomes two: its mean, and its margin."""
        split = [self._holds(place, Estimate) for place in range(len(self.columns))]
        columns = [
            name
            for column, twice in zip(self.columns, split, strict=True)
            for name in ([column, f"{column} margin"] if twice else [column])
        ]
        rows = (
            [value for cell, twice in zip(row, split, strict=True) for value in _values(cell, twice)]
            for row in self.rows
        )
        return columns, rows

    def as_objects(self) -> list[dict[str, object]]:
        columns, rows = self.as_data()
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def _holds(self, place: int, *kinds: type) -> bool:
        return any(isinstance(row[place], kinds) for row in self.rows)


def _values(cell: object, twice: bool) -> list[object]:
    if isinstance(cell, Estimate):
        return [cell.mean, cell.margin]
    return [cell, None] if twice else [cell]


def _format(cell: object) -> str:
    match cell:
        case None:
            return "-"
        case Estimate():
            return cell.show()
        case PValue() if cell < 0.001:
            return "<0.001"
        case Exact():
            return f"{cell:.9g}"
        case float():
            return f"{cell:.3f}"
    return str(cell)


class VariantColumns:
    """The columns that say which variant a row is about: the method, and one for each setting."""

    def __init__(self, variants: Mapping[str, Variant]) -> None:
        self._variants = variants
        values: dict[str, set[Setting]] = {}
        for variant in variants.values():
            for key, value in variant.settings.items():
                values.setdefault(key, set()).add(value)
        varied = varied_settings(variants.values())
        fixed = {key: min(found) for key, found in values.items() if len(found) == 1 and key not in varied}
        self.names = ["method", *values]
        # A setting that never changes is stated once, under the table.
        self.hidden: dict[str, str | None] = dict.fromkeys(fixed)
        self.note = ", ".join(f"{key} {value}" for key, value in fixed.items())

    def cells(self, name: str) -> list[object]:
        variant = self._variants[name]
        settings = map(variant.settings.get, self.names[1:])
        return [variant.method, *(Exact(one) if isinstance(one, float) else one for one in settings)]


def significance_table(
    columns: VariantColumns, tests: Iterable[tuple[str, str, str, PairedTest]], test_name: str
) -> ResultTable:
    """From (variant, baseline, measure, test). Holm's correction is over the table's rows."""
    tests = list(tests)
    rows = []
    for (name, baseline, measure, test), adjusted in zip(
        tests, holm([one[3].p for one in tests]), strict=True
    ):
        gain = Difference(test.difference.mean, test.difference.margin, test.difference.count)
        p_values = (None if p is None else PValue(p) for p in (test.p, adjusted))
        rows.append(
            [*columns.cells(name), baseline, measure, gain, test.wins, test.ties, test.losses, *p_values]
        )
    baselines = {baseline for _, baseline, _, _ in tests}
    return ResultTable(
        "significance",
        f"Points over {min(baselines) if len(baselines) == 1 else 'the baseline'}",
        [*columns.names, "baseline", "measure", "difference", "wins", "ties", "losses", "p", "Holm p"],
        rows,
        f"{test_name}, two-sided, over articles. Holm p corrects for the number of rows.",
        columns.hidden | ({"baseline": None} if len(baselines) == 1 else {}),
    )
