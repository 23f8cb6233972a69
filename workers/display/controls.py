"""Keeping control characters out of terminals, logs, messages and JSON."""

import re

# Escape sequences would drive a terminal, direction overrides would reorder what a reader sees, and many
# programs end a line at the Unicode separators. Tabs and line feeds are not among them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """With a replacement mark for each control."""
    return _CONTROLS.sub("\ufffd", text)


def one_line(text: str) -> str:
    """With single spaces, and no controls."""
    return _CONTROLS.sub("", " ".join(text.split()))


def escaped_json(document: str) -> str:
    """The same JSON, with escapes for the controls that it allows inside a string."""
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", document)
