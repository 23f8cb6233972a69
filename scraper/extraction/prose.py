"""Tell an article's running text from labels, and from what a site says to its visitors."""

import re
from collections.abc import Sequence

# A menu run together into one paragraph has a full stop here and there, but far fewer than prose.
MAX_SENTENCE_CHARACTERS = 700
# A body shorter than this may be only the lead, or a widget.
MIN_TRUSTED = 300
MIN_CUT_SENTENCE = 40

_SENTENCE_END = re.compile(r"[.!?](?<!\..)[\"”’')]?(?=\s|$)")
_ELLIPSIS = re.compile(r"\.{3,}|…")
_QUOTATION = re.compile(r'["“][^"“”]*["”]')
_FIRST_OR_SECOND_PERSON = re.compile(
    r"\b(?:anda|kami|kamu|silakan|silahkan|mohon|maaf|you|your|we|our|please)\b"
)
_COPYRIGHT = re.compile(r"©|^(?:copyright|hak cipta) (?:\W+ )?(?:\d{4}|dilindungi)|all rights? reserved")


def prose_length(paragraphs: Sequence[str]) -> int:
    """How much of the text is in whole sentences. Menus, headlines and cut teasers are not."""
    return sum(
        len(text)
        for text in paragraphs
        if len(_SENTENCE_END.findall(text)) * MAX_SENTENCE_CHARACTERS >= len(text)
        and not text.endswith(("..", "…"))
    )


def is_short(paragraphs: Sequence[str]) -> bool:
    return sum(map(len, paragraphs)) < MIN_TRUSTED


def breaks_off(paragraphs: Sequence[str]) -> bool:
    """Whether the text ends with a cut sentence.

    A shorter line with dots is a link, such as "Next...". Dots elsewhere too are the writer's style.
    """
    last = paragraphs[-1]
    is_style = len(_ELLIPSIS.findall(" ".join(paragraphs))) > 1
    return last.endswith(("...", "…")) and len(last) >= MIN_CUT_SENTENCE and not is_style


def addresses_reader(paragraph: str) -> bool:
    """News is told in the third person. Notices say "you", "we" and "please" outside quotations."""
    return bool(_FIRST_OR_SECOND_PERSON.search(_QUOTATION.sub(" ", paragraph).lower()))


def is_addressed_to_reader(paragraphs: Sequence[str]) -> bool:
    """Whether most of the text is in paragraphs that address the reader."""
    return 2 * sum(len(text) for text in paragraphs if addresses_reader(text)) > sum(map(len, paragraphs))


def is_copyright(paragraph: str) -> bool:
    return len(paragraph) < 200 and bool(_COPYRIGHT.search(paragraph.lower()))
