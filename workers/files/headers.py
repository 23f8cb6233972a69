"""Which column holds which field."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ringkas.errors import InputError
from workers.files.limits import storable, storable_text
from workers.files.records import Row
from workers.files.values import as_text

_LONGEST_HEADER = 200
# A remark in brackets is ignored, unless it changes how the column is read, as "(WITA)" does.
_REMARK = re.compile(r"(?<=\w) ?\((?!continued|mm|wit|utc|gmt)[^()]*\)\W*$")
_DATA = re.compile(r"https?://|\w{4}\.$")


def header_key(header: object) -> str:
    """What is left when case, spacing, punctuation and a remark in brackets are ignored."""
    if header is None or len(text := str(header)) > _LONGEST_HEADER:
        return ""
    return re.sub(r"[^\w\0]|_", "", _REMARK.sub("", text.casefold()))


def find_header(name: str, headers: Iterable[str]) -> str | None:
    """The header that a user means by this name: one spelled just so, or else one with the same key."""
    alike = [header for header in headers if header_key(header) == header_key(name)]
    exact = (header for header in alike if header.strip().casefold() == name.strip().casefold())
    return next(exact, alike[0] if alike else None)


def quoted(headers: Iterable[object]) -> str:
    """A few headers, for a message."""
    return ", ".join([repr(str(header)[:40]) for header in headers if header_key(header)][:12]) or "none"


@dataclass(frozen=True, slots=True)
class Columns:
    """The name under which each of a table's columns is passed on."""

    fields: Mapping[int, str]  # by position; of a field's several columns, the best comes first
    extra: Mapping[int, str]
    headers: Mapping[str, str]  # from each header that is read to its field

    def row(self, file: str, number: int, line: int | None, cells: Sequence[object]) -> Row:
        cells = [storable(cell) for cell in cells]
        fields: dict[str, object] = {}
        for position, name in self.fields.items():
            if name not in fields or as_text(fields[name]) is None:
                fields[name] = cells[position]
        extra = {name: cells[position] for position, name in self.extra.items()}
        return Row(file, number, fields, extra, self.headers, cells, line)


class Schema:
    """The fields that a reader wants, each with its usual headers, the best first.

    A table needs one of the `needed` fields, or failing those one of the `stand_ins`. `mapping` is the user's
    own choice of header for a field; an empty header leaves the field unread. `headerless` gives the fields
    of a table with no header row, if such tables are accepted. A field in `merged` may have several columns,
    and each row takes the best one that it fills. `reserved` columns are passed on as extra, whatever field
    their headers name.
    """

    def __init__(
        self,
        headers: Mapping[str, Sequence[str]],
        needed: Sequence[str],
        mapping: Mapping[str, str] | None = None,
        headerless: Sequence[str] = (),
        stand_ins: Sequence[str] = (),
        merged: Sequence[str] = (),
        reserved: Sequence[str] = (),
    ) -> None:
        self.needed = needed
        self.key_fields = (*needed, *stand_ins)
        self.headerless, self._merged, self._reserved = headerless, merged, reserved
        usual = {field: [header_key(name) for name in (field, *names)] for field, names in headers.items()}
        self.mapping = {_field_called(name, usual): header for name, header in (mapping or {}).items()}
        taken = {header_key(header) for header in self.mapping.values()}
        self._keys = {field: [key for key in keys if key not in taken] for field, keys in usual.items()}
        self._keys |= {
            field: [header_key(header)] if header else [] for field, header in self.mapping.items()
        }
        self._fields = {key: field for field, keys in reversed(self._keys.items()) for key in keys if key}
        # Every JSON object brings its own keys, nearly always the same as the object before.
        self.columns = lru_cache(maxsize=256)(self._columns)

    def field_of(self, header: object) -> str | None:
        return self._fields.get(header_key(header))

    def score(self, cells: Sequence[object]) -> int:
        """How many fields the row names if it could be a header row, or else 0.

        A needed field counts double: a note such as "Judul: Kliping" above the table must not win.
        """
        texts = [cell.strip() for cell in cells if isinstance(cell, str) and not self.field_of(cell)]
        fields = {self.field_of(cell) for cell in cells} - {None}
        # A row of data may hold a header's word too, as its category.
        if len(fields) < 2 and any(len(text) > _LONGEST_HEADER or _DATA.search(text) for text in texts):
            return 0
        return 0 if fields.isdisjoint(self.key_fields) else len(fields) + (not fields.isdisjoint(self.needed))

    def no_header(self, found: Iterable[object]) -> InputError:
        field = next((field for field in self.key_fields if self.mapping.get(field)), self.needed[0])
        return InputError(
            f"no header names the {field} (looked for {quoted(self._keys[field][:5])}; "
            f"found {quoted(found)}); add a header row, or name the column with --map {field}=HEADER"
        )

    def check_mapped(self, headers: Sequence[str]) -> None:
        keys = set(map(header_key, headers))
        for field, header in self.mapping.items():
            if header and header_key(header) not in keys:
                raise InputError(
                    f"there is no column '{header}' for {field}; the headers are {quoted(headers)}"
                )

    def eligible(self, candidates: list[str], headers: Sequence[str]) -> list[str]:
        """Those of a field's usual headers that may be read in this table."""
        return candidates

    def choose(self, field: str, candidates: list[str], headers: Sequence[str]) -> list[str]:
        """The best of the headers that name a field. More than one is an ambiguity."""
        if self.mapping.get(field) in candidates:
            return [header for header in candidates if header == self.mapping[field]]
        best = min(map(header_key, candidates), key=self._keys[field].index)
        return [header for header in candidates if header_key(header) == best]

    def _columns(self, headers: tuple[str, ...]) -> Columns:
        reserved = {find_header(name, headers) for name in self._reserved}
        keys = ["" if header in reserved else header_key(header) for header in headers]
        fields: dict[int, str] = {}
        for field, wanted in self._keys.items():
            candidates = [header for header, key in zip(headers, keys, strict=True) if key and key in wanted]
            candidates = self.eligible(candidates, headers) if field not in self.mapping else candidates
            chosen = self.choose(field, candidates, headers) if candidates else []
            if len(chosen) > 1:
                raise InputError(
                    f"the columns {quoted(chosen)} could each be the {field}; "
                    f"rename one, or choose with --map {field}=HEADER"
                )
            if field in self._merged and field not in self.mapping:
                chosen = sorted(candidates, key=lambda header: wanted.index(header_key(header)))
            fields |= {headers.index(header): field for header in chosen}
        names = list(map(storable_text, headers))
        extra = {position: name for position, name in enumerate(names) if position not in fields}
        return Columns(fields, extra, {names[position]: fields[position] for position in sorted(fields)})


def _field_called(name: str, usual: Mapping[str, list[str]]) -> str:
    for field, keys in usual.items():
        if header_key(name) in keys:
            return field
    raise InputError(f"--map: there is no field '{name}'; the fields are {', '.join(usual)}")
