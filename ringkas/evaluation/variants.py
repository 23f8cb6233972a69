"""The rows of an experiment: each is a method with its settings, or a system of the user's own."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ringkas.errors import InputError

MAX_VARIANTS = 1_000

Setting = str | int | float


@dataclass(frozen=True, slots=True)
class Variant:
    method: str
    settings: Mapping[str, Setting] = field(default_factory=dict)  # only those that the method has
    column: str | None = None  # for the user's own system: the header of the column with its output

    def name(self, settings: Collection[str]) -> str:
        """The method with some of its settings, as in `cosine, lambda=0.3` or `svm, porter`."""
        parts = (
            value if isinstance(value, str) else f"{key}={value:.9g}"
            for key, value in self.settings.items()
            if key in settings
        )
        return ", ".join([self.method, *parts])


def own_systems(columns: Sequence[str], methods: Collection[str]) -> list[Variant]:
    """Each is named after its column, and marked if a built-in method has the same name."""
    return [Variant(f"{name} (yours)" if name in methods else name, column=name) for name in columns]


def check_grid_size(size: int) -> None:
    if size > MAX_VARIANTS:
        raise InputError(f"these settings make {size:,} combinations, and the limit is {MAX_VARIANTS:,}")


def varied_settings(variants: Collection[Variant]) -> list[str]:
    """The settings that tell two variants of one method apart."""
    values = defaultdict(set)
    keys = dict.fromkeys(key for variant in variants for key in variant.settings)
    for variant in variants:
        for key in keys:
            values[variant.method, key].add(variant.settings.get(key))
    return [key for key in keys if any(len(values[variant.method, key]) > 1 for variant in variants)]


def by_name(variants: Sequence[Variant], always: Collection[str] = ()) -> dict[str, Variant]:
    """Name each variant by the settings that vary, and those in `always`. Duplicates become one."""
    shown = {*varied_settings(variants), *always}
    return {variant.name(shown): variant for variant in variants}


def pair_with_baseline(variants: Mapping[str, Variant], baseline: str | None = None) -> dict[str, str]:
    """For each variant, the name of the one to test it against.

    `baseline` names a variant or a method. Of a method's variants, the one with the most settings in common
    is taken, so that summaries of equal length are compared. The default is the user's first system, or else
    `lead`, or else the first variant.
    """
    if baseline is None:
        own = [name for name, variant in variants.items() if variant.column]
        lead = [variant.method for variant in variants.values() if variant.method == "lead"]
        baseline = [*own, *lead, *variants][0]
    candidates = [name for name, variant in variants.items() if baseline in (name, variant.method)]
    if not candidates:
        choices = "; ".join(list(variants)[:12])
        raise InputError(f"the baseline {baseline!r} is not in this experiment; choose from {choices}")
    if len(candidates) == len(variants):
        del candidates[1:]
    return {
        name: max(
            candidates, key=lambda other: len(variant.settings.items() & variants[other].settings.items())
        )
        for name, variant in variants.items()
        if name not in candidates
    }
