"""The articles of an experiment, and the rows that had to be left out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from ringkas.errors import InputError
from workers.files.article_headers import ArticleSchema
from workers.files.headers import find_header, quoted
from workers.files.reading import read_corpus
from workers.files.records import BadRow, Record
from workers.files.values import as_text

T = TypeVar("T")

GROUP_FIELDS = ("source", "region", "author", "section", "label", "file")


@dataclass
class Dataset:
    name: str
    rows: Callable[[], Iterable[Record | BadRow]]  # starts a new pass
    mapping: Mapping[str, str] = field(default_factory=dict)
    advance: Callable[[int], None] = lambda count: None  # called for each row read
    # What the last `map` found.
    skipped: list[BadRow] = field(default_factory=list)
    used: int = 0
    digest: str = ""  # changes if an article, a reference, a label or their order does

    def map(self, use: Callable[[Record], T]) -> Iterator[T]:
        """Apply `use` to each article. One for which it raises InputError is added to `skipped`."""
        self.skipped, self.used, digest = [], 0, sha256()
        for row in self.rows():
            self.advance(1)
            if isinstance(row, BadRow):
                self.skipped.append(row)
                continue
            try:
                result = use(row)
            except InputError as error:
                self.skipped.append(BadRow(row.file, row.row, str(error)))
                continue
            self.used += 1
            digest.update(
                ascii((row.title, row.text, row.references, row.picks, row.label or row.section)).encode()
            )
            yield result
        self.digest = digest.hexdigest()[:16]

    def has_labels(self) -> bool:
        return any(isinstance(row, Record) and row.label for row in self.rows())

    def column(self, name: str) -> Callable[[Record], str | None]:
        """Reads a column that articles are grouped by. It is named by its field or by its header."""
        known = name if name in GROUP_FIELDS else ArticleSchema(self.mapping).field_of(name)

        def read(record: Record) -> str | None:
            if name not in GROUP_FIELDS and (header := find_header(name, record.extra)):
                return as_text(record.extra[header])
            return getattr(record, known) if known in GROUP_FIELDS else None

        return read


def from_file(path: Path, mapping: Mapping[str, str], encoding: str, **options: Any) -> Dataset:
    """`options` are those of `read_corpus`.

    Pass the columns with the user's own output as `reserved`, or they may be read as references or labels.
    """
    return Dataset(path.name or str(path), lambda: read_corpus(path, mapping, encoding, **options), mapping)


def system_cell(record: Record, column: str) -> object:
    """What the user's own system made of an article. Raises InputError if there is nothing."""
    header = find_header(column, record.extra)
    if header is None:
        raise InputError(f"there is no column {column!r}; the unused columns are {quoted(record.extra)}")
    if as_text(record.extra[header]) is None:
        raise InputError(f"{column!r} is empty; the article is left out for every method alike")
    return record.extra[header]
