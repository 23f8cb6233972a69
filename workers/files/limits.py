"""The sizes past which a file is refused, each well above what articles need."""

from collections.abc import Sequence

from ringkas.errors import InputError
from ringkas.text.document import MAX_SENTENCES, preprocess

MAX_CELL = 1_000_000  # characters
MAX_NAME = 200  # characters of a source, region, section or label, which the database indexes
MAX_TAGS = 20_000  # HTML tags in a cell: parsing time grows with the square of their nesting
MAX_ROW = 4_000_000  # characters of one line or JSON object
MAX_PAGE = 20_000_000  # bytes of a text or HTML file
MAX_NESTING = 32
MAX_EXPANSION = 200  # of a workbook's parts, unpacked against packed
HEADER_SEARCH_ROWS = 100

TOO_DEEP = f"the JSON is nested more than {MAX_NESTING} levels deep"
CELL_TOO_LONG = f"a cell is longer than {MAX_CELL:,} characters"


def storable(value: object, depth: int = 0) -> object:
    """The value, within the limits and without NUL and lone surrogates, which databases refuse."""
    if isinstance(value, str):
        return storable_text(value)
    if not isinstance(value, list | dict):
        return value
    if depth >= MAX_NESTING:
        raise InputError(TOO_DEEP)
    if isinstance(value, list):
        return [storable(item, depth + 1) for item in value]
    return {storable_text(key): storable(item, depth + 1) for key, item in value.items()}


def check_analysable(text: str | Sequence[str], title: str | None) -> None:
    """Refuse now what the analysis would refuse after it is stored. Only a very long text can be such."""
    size = len(text) if isinstance(text, str) else len(text) + sum(map(len, text))
    if size + len(title or "") > MAX_SENTENCES:
        preprocess(text, title)


def short_name(name: str | None, what: str) -> str | None:
    if name and len(name) > MAX_NAME:
        raise InputError(f"{what} has {len(name):,} characters, and the limit is {MAX_NAME}")
    return name


def storable_text(text: str) -> str:
    if len(text) > MAX_CELL:
        raise InputError(CELL_TOO_LONG)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")
