"""The sizes past which a file is refused, each well above what articles need."""

from ringkas.errors import InputError

MAX_CELL = 1_000_000  # characters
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


def storable_text(text: str) -> str:
    if len(text) > MAX_CELL:
        raise InputError(CELL_TOO_LONG)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")
