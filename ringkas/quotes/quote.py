"""What the quotation finder returns."""

from typing import NamedTuple


class Quote(NamedTuple):
    text: str  # Without quotation marks, and without the words that attribute it.
    direct: bool
    speaker: str | None  # The `name` of one of the article's entities. None where that is unsure.
    role: str | None  # The speaker's office or occupation, as the article gives it.
    entity: int | None  # The speaker's index among the article's entities.
    sentence: int  # The index of the sentence in which it starts.
    start: int  # Its offset in that sentence.
    last_sentence: int
    end: int  # The offset of its end in `last_sentence`.
