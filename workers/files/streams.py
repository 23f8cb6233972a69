"""A file's bytes and lines, gzipped or not."""

import codecs
import gzip
import io
from collections.abc import Generator
from pathlib import Path
from typing import IO, cast

from ringkas.errors import InputError
from workers.files.limits import MAX_ROW, has_surrogates, storable_text

UTF8 = "utf-8"


def kind_of(path: Path) -> str:
    """The extension that tells the format: "csv" for Berita.CSV.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix.removeprefix(".")


def name_of(path: Path) -> str:
    """The path for messages and records, even if it is not in the system's encoding."""
    return storable_text(str(path))


def open_bytes(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


def as_text(stream: IO[bytes], encoding: str) -> IO[str]:
    """Bytes that do not decode are kept as surrogates, so that `check_decoded` can name their line."""
    try:
        codec = "utf-8-sig" if codecs.lookup(encoding).name == UTF8 else encoding
        return io.TextIOWrapper(stream, codec, "surrogateescape", newline="")
    except LookupError:
        raise InputError(
            f"there is no encoding '{encoding}'; usual ones are utf-8, cp1252 and utf-16"
        ) from None


def check_decoded(text: str, first_line: int, encoding: str) -> None:
    if has_surrogates(text):
        line = next(
            number for number, part in enumerate(text.split("\n"), first_line) if has_surrogates(part)
        )
        raise InputError(
            f"line {line} is not {encoding.upper()} text; save the file as UTF-8, "
            "or name its encoding with --encoding (Windows uses cp1252 and utf-16)"
        )


def check_is_text(text: str, encoding: str) -> None:
    check_decoded(text, 1, encoding)
    if text.count("\0") > len(text) // 4:
        raise InputError("it is binary data, or text that needs --encoding utf-16")


def read_lines(path: Path, encoding: str) -> Generator[str, None, None]:
    """The lines with their endings, each cut just past `MAX_ROW`.

    The caller checks their length and, past the first, that they decoded, so that it can go on with the next.
    """
    with open_bytes(path) as stream, as_text(stream, encoding) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_ROW + 2), ""), 1):
            if number == 1:
                check_is_text(line, encoding)
            # Files that were joined end to end keep each one's byte-order mark.
            yield line.removeprefix("\ufeff")
            while line and line[-1] not in "\r\n":
                line = text.readline(MAX_ROW)
