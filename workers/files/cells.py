"""How exports keep a text safe and whole in a spreadsheet's cell, and how reading undoes that."""

import re
from collections.abc import Container

XLSX_CELL = 32_767  # UTF-16 units

# Apostrophes before a formula are guarded too, which makes the guard reversible.
_FORMULA = r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])"
# Excel with Indonesian settings splits a CSV file at semicolons, and then at line breaks inside cells too.
# A dash that starts a list item is left alone.
_INNER_FORMULA = r"""'*"?(?:=|[+\-@][\w.+]{1,40}[(|])"""
_STARTS_FORMULA = re.compile(_FORMULA)
_UNGUARDED = re.compile(rf"[;\r\n](?={_INNER_FORMULA})")
_GUARDED = re.compile(rf"([;\r\n])'(?={_INNER_FORMULA})")
_CONTINUATION = re.compile(r"(.+) \(continued \d+\)")


def is_export(headers: Container[str]) -> bool:
    """Whether a table is one that Ringkas wrote."""
    return "confidence" in headers


def guard(text: str) -> str:
    """The text with an apostrophe wherever a spreadsheet that opens a CSV file might see a formula."""
    text = _UNGUARDED.sub(r"\g<0>'", text)
    return f"'{text}" if _STARTS_FORMULA.match(text) else text


def unguard(text: str) -> str:
    if "'" not in text:
        return text
    return _GUARDED.sub(r"\1", text[1:] if text[0] == "'" and _STARTS_FORMULA.match(text) else text)


def split_cell(text: str) -> list[str]:
    """The text in parts that each fit a workbook's cell."""
    size = XLSX_CELL // 2
    if len(text) > size and max(text) <= "\uffff":
        size = XLSX_CELL
    return [text[start : start + size] for start in range(0, len(text), size)]


def continuation_header(column: str, part: int) -> str:
    return f"{column} (continued {part})"


def continued_column(header: str) -> str | None:
    match = _CONTINUATION.fullmatch(header)
    return match[1] if match else None
