"""Texts whose tone is known, to train or score a model on."""

from collections.abc import Sequence
from typing import NamedTuple


class LabelledText(NamedTuple):
    text: str | Sequence[str]
    title: str | None
    tone: str
    subject: str | None = None
    """Whom the tone is towards. Without one, it is the whole article's."""
