"""A file's bytes, text and lines, gzipped or not."""

import gzip
import io
import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO, cast

from ringkas.errors import InputError
from workers.files.limits import MAX_ROW, storable_text

UTF8 = "utf-8"
BYTE_ORDER_MARK = "\ufeff"

_UNDECODED = re.compile("[\udc80-\udcff]")  # how "surrogateescape" keeps a byte that is not text
_ADVICE = "save the file as UTF-8, or name its encoding with --encoding (Windows uses cp1252 and utf-16)"


def kind_of(path: Path) -> str:
    """The extension that tells the format: "csv" for Berita.CSV.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix.removeprefix(".")


def name_of(path: Path) -> str:
    """The path for messages and records, even if it is not in the system's encoding."""
    return storable_text(str(path))


def open_bytes(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(
            f"there is no encoding '{encoding}'; usual ones are utf-8, cp1252 and utf-16"
        ) from None


@contextmanager
def decoding(stream: IO[bytes], encoding: str) -> Iterator[TextIO]:
    """The stream as text, which is closed afterwards. Pass what is read from it to `check_decoded`."""
    check_encoding(encoding)
    try:
        with io.TextIOWrapper(stream, encoding, "surrogateescape", newline="") as text:
            yield text
    except UnicodeError:  # damaged UTF-16 cannot be read past
        raise InputError(f"it is not {encoding.upper()} text, and reading stopped; {_ADVICE}") from None


def check_decoded(text: str, encoding: str) -> None:
    """Refuse a row that has bytes of another encoding. It costs only that row."""
    if undecoded := _UNDECODED.search(text):
        before = text[: undecoded.start()][-40:]
        place = f" after {before!r}" if before else ""
        raise InputError(f"it is not {encoding.upper()} text{place}; {_ADVICE}")


def read_lines(path: Path, encoding: str) -> Generator[str, None, None]:
    """The lines with their endings, each cut just past `MAX_ROW`. The caller checks their length."""
    with decoding(open_bytes(path), encoding) as text:
        while line := text.readline(MAX_ROW + 2):
            # Files that were joined end to end keep each one's mark.
            yield line.removeprefix(BYTE_ORDER_MARK)
            while line and line[-1] not in "\r\n":
                line = text.readline(MAX_ROW)
