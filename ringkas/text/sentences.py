"""Sentence segmentation."""

import re

_BOUNDARY = re.compile(r"(?:(?<=\w{4}[.!?])|(?<=[.!?][\"”])) +(?=[\"“A-Z])|\n+")


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, in order."""
    return [sentence.strip() for sentence in _BOUNDARY.split(text) if sentence.strip()]
