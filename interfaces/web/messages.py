"""Translates a finished message, by finding the pattern that it was written from.

So the layers below raise plain English errors, and know nothing of the page's languages.
"""

import re
from collections.abc import Mapping

_PLACEHOLDERS = {re.escape("{}"): "(.+?)", re.escape("{#}"): r"(\d[\d,]*)"}
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+")


class Messages:
    def __init__(self, translations: Mapping[str, str], thousands: str) -> None:
        self._patterns = [(_pattern(english), local) for english, local in translations.items()]
        self._thousands = thousands

    def translate(self, message: str, depth: int = 3) -> str:
        """What no pattern fits stays as it is, such as a name, or a portal's own reply."""
        if _GROUPED.fullmatch(message):
            return message.replace(",", self._thousands)
        for pattern, local in self._patterns if depth >= 0 else ():
            if found := pattern.fullmatch(message):
                return local.format(*(self.translate(part, depth - 1) for part in found.groups()))
        return message


def _pattern(english: str) -> re.Pattern[str]:
    expression = re.escape(english)
    for placeholder, group in _PLACEHOLDERS.items():
        expression = expression.replace(placeholder, group)
    return re.compile(expression, re.DOTALL)
