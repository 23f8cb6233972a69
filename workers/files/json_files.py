"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TextIO

from ringkas.errors import InputError
from workers.files.headers import Schema
from workers.files.limits import MAX_NESTING, MAX_ROW, TOO_DEEP
from workers.files.records import BadRow, Row
from workers.files.streams import check_decoded, decoding, name_of, open_bytes, read_lines

# Not strict: a line break typed inside a string has only one reading.
_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"[\s\ufeff]*")


def read_json_lines(path: Path, schema: Schema, encoding: str) -> Iterator[Row | BadRow]:
    if _is_one_document(path, encoding):
        yield from read_json(path, schema, encoding)
        return
    file = name_of(path)
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not (text := line.strip()):
            continue
        try:
            if len(line) > MAX_ROW:
                raise InputError(f"the line is longer than {MAX_ROW:,} characters")
            check_decoded(line, encoding)
            yield _row(file, number, number, _DECODER.decode(text.removesuffix(",")), schema)
        except (ValueError, RecursionError) as error:
            yield BadRow(file, number, _cause(error))


def _is_one_document(path: Path, encoding: str) -> bool:
    with closing(read_lines(path, encoding)) as lines:
        first = next(filter(None, map(str.strip, lines)), "")
    return first in ("", "{", "[") or first.startswith("[{")


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    return TOO_DEEP if isinstance(error, RecursionError) else str(error)


def _row(file: str, number: int, line: int, value: object, schema: Schema) -> Row:
    if isinstance(value, InputError):
        raise value
    if not isinstance(value, dict):
        raise InputError("not a JSON object with named fields")
    return schema.columns(tuple(value)).row(file, number, line, list(value.values()))


class _Cursor:
    """A place in a JSON text, of which only the next row's worth is in memory.

    Values are decoded by the standard library, so that a row reads the same here as in JSON Lines: ijson
    stops at the NaN that Python programs write for a missing value, and cannot name a line.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._text = ""
        self._at = 0
        self._ended = False
        self.line = 1

    def peek(self) -> str:
        """The next character that is not space; empty at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            self._move(space.end() if space else self._at)
            if self._ended or len(self._text) - self._at > MAX_ROW:
                return self._text[self._at : self._at + 1]
            self._fill()

    def look(self) -> tuple[object, int]:
        """The next value and its end, without moving."""
        self.peek()
        try:
            return _DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            check_decoded(self._text[error.pos : error.pos + 1], self._stream.encoding)
            if not self._ended and (error.pos - self._at >= MAX_ROW or "Unterminated" in error.msg):
                raise self.error(f"an object is longer than {MAX_ROW:,} characters") from None
            raise self.error(_cause(error), error.pos) from None
        except (ValueError, RecursionError) as error:
            raise self.error(_cause(error)) from None

    def take(self) -> object:
        """The next value, or the error that refuses it as a row."""
        value, end = self.look()
        try:
            check_decoded(self._text[self._at : end], self._stream.encoding)
        except InputError as error:
            value = error
        self._move(end)
        return value

    def expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self.error(f"not valid JSON: expecting '{mark}'")
        self._at += 1

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Stop before each member of a list or an object, for the caller to take it."""
        self.expect(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self.expect(",")
        self.expect(closing)

    def error(self, cause: str, position: int = 0) -> InputError:
        line = self.line + self._text.count("\n", self._at, position)
        return InputError(f"line {line}: {cause}; reading stopped there")

    def _fill(self) -> None:
        pieces = [self._text[self._at :]]
        try:
            # In small reads, since one that meets the end of a cut gzip file loses what it had.
            while len(pieces) <= 256 and (piece := self._stream.read(4096)):
                pieces.append(piece)
        except EOFError:
            piece = ""
        self._text, self._at, self._ended = "".join(pieces), 0, not piece

    def _move(self, end: int) -> None:
        self.line += self._text.count("\n", self._at, end)
        self._at = end


def read_json(path: Path, schema: Schema, encoding: str) -> Iterator[Row | BadRow]:
    """The objects of a list, of the lists inside a wrapping object, or one object or several in a row."""
    file = name_of(path)
    with decoding(open_bytes(path), encoding) as text:
        cursor = _Cursor(text)
        if not cursor.peek():
            raise InputError("the file is empty")
        for number, (line, value) in enumerate(_values(cursor, schema), 1):
            try:
                yield _row(file, number, line, value, schema)
            except InputError as error:
                yield BadRow(file, number, str(error), line)
        # Where the cursor met a cut gzip file between two objects, this raises.
        text.read(1)


def _values(cursor: _Cursor, schema: Schema) -> Iterator[tuple[int, object]]:
    """Each value that is meant as a row, with its line."""
    while mark := cursor.peek():
        line = cursor.line
        if mark == "[":
            yield from ((cursor.line, cursor.take()) for _ in cursor.members("[", "]"))
        elif mark != "{":
            yield line, cursor.take()
        else:
            yield from _unwrap(cursor, schema, 0)


def _unwrap(cursor: _Cursor, schema: Schema, depth: int) -> Iterator[tuple[int, object]]:
    """The object at the cursor if it is a row, or else the rows inside it."""
    if depth >= MAX_NESTING:
        raise cursor.error(TOO_DEEP)
    line, whole = cursor.line, None
    with suppress(InputError):
        whole, _ = cursor.look()
    if _holds(whole, schema, schema.needed):
        yield line, cursor.take()
        return
    found = False
    for _ in cursor.members("{", "}"):
        cursor.take()
        cursor.expect(":")
        if (mark := cursor.peek()) in ("{", "["):
            for row in _unwrap(cursor, schema, depth + 1) if mark == "{" else _listed(cursor, schema):
                found = True
                yield row
        else:
            cursor.take()
    if not found and not depth:
        yield line, whole or {}


def _listed(cursor: _Cursor, schema: Schema) -> Iterator[tuple[int, object]]:
    """The members of a list inside a wrapping object. A list with no article in it gives nothing."""
    before: list[int] | None = []
    for _ in cursor.members("[", "]"):
        line, value = cursor.line, cursor.take()
        if (
            before is not None
            and not isinstance(value, InputError)
            and not _holds(value, schema, schema.key_fields)
        ):
            before.append(line)
            continue
        yield from ((earlier, {}) for earlier in before or ())
        before = None
        yield line, value


def _holds(value: object, schema: Schema, fields: Sequence[str]) -> bool:
    """Whether the value is an object with text in one of the fields."""
    if not isinstance(value, dict):
        return False
    return any(
        schema.field_of(key) in fields and not (isinstance(cell, list) and cell and isinstance(cell[0], dict))
        for key, cell in value.items()
        if not isinstance(cell, dict) or "rendered" in cell
    )
