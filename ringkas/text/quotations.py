"""Where quotations begin and end."""

import re
from typing import NamedTuple

_MARK = re.compile('"')


class Quotation(NamedTuple):
    """The offsets of its two marks. Where the writer forgot one, that side is None."""

    opening: int | None
    closing: int | None


def find_quotations(text: str) -> list[Quotation]:
    """The quotations in order. A forgotten mark spoils only its own quotation."""
    quotations = []
    opening: int | None = None
    # Searching for one character is ten times as fast as searching for any of three.
    for mark in _MARK.finditer(text.replace("“", '"').replace("”", '"')):
        position = mark.start()
        if _opens(text, position, inside=opening is not None):
            if opening is not None:
                quotations.append(Quotation(opening, None))
            opening = position
        elif opening is not None or not text[position - 1].isdigit():  # 6,5" is inches.
            quotations.append(Quotation(opening, position))
            opening = None
    if opening is not None:
        quotations.append(Quotation(opening, None))
    return quotations


def _opens(text: str, position: int, inside: bool) -> bool:
    """Judged by what stands around the mark, since portals often print the wrong curly one."""
    before = text[max(position - 2, 0) : position].rjust(2, "\n")
    after = text[position + 1 : position + 3].ljust(2, "\n")
    if before[1] == "\n":
        return True
    if after[0] in "\n,;)" or after == ". ":
        return False
    if before[0] == "," and before[1] == " " and (after[0] == " " or (inside and after[0].islower())):
        return after[1].isupper() and not inside  # `, " kata` and `, "kata` close.
    space_before, space_after = before[1] in " ([", after[0] == " "
    if space_before != space_after:
        return space_before
    return text[position] == "“" or (text[position] == '"' and not inside)
