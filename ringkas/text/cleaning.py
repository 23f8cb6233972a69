"""Boilerplate removal, for fetched, imported and pasted text alike."""

import re
from functools import cache
from itertools import pairwise

from ringkas.text.boilerplate import RULES, Rule
from ringkas.text.datelines import split_opening, strip_dateline
from ringkas.text.glued_words import separate_words
from ringkas.text.headlines import headline_end
from ringkas.text.layout import normalize, tidy, unwrap
from ringkas.text.quotations import find_quotations
from ringkas.text.sentences import sentence_spans

# Removing one footer can uncover another. Real pages settle in three passes; the limit bounds the time.
_MAX_PASSES = 8
_LOST_BREAK = re.compile(r'\.(?<=[a-z\d)]\.)(?:["“”]?[A-Z]|(?<=[a-z]{3}\.)\d\d?\. )')
_SENTENCE_ENDS = frozenset('.!?…"”)]>\n')


def clean(text: str, title: str | None = None) -> str:
    """The text without boilerplate, with glued words separated and a blank line between paragraphs."""
    return clean_with_dateline(text, title)[0]


def clean_with_dateline(text: str, title: str | None) -> tuple[str, str]:
    """The cleaned text, and the place that its dateline named."""
    place, text = split_opening(unwrap(_strip_title(normalize(text).strip(), title)))
    is_tidy = "  " not in text  # The rules must see runs of spaces before those are tidied away.
    if is_tidy:
        text = tidy(text)
    for number in range(_MAX_PASSES):
        stripped = _break_at_gaps(_strip_title(strip_boilerplate(strip_dateline(text)), title))
        if number == 0:  # Not earlier, because a join shows where a linked headline ends.
            stripped = separate_words(stripped, title)
        if is_tidy and stripped == text:
            break
        text, is_tidy = tidy(stripped), True
    return text, place


def strip_boilerplate(text: str) -> str:
    """Apply the table of rules once. Text on either side of a removed line or sentence is not joined."""
    cues, rules_by_cue = _index()
    kept: list[str] = []
    done = 0
    for cue in cues.finditer(text):
        start = cue.start()
        if start < done:
            continue
        before = text[max(done, start - 40) : start].rstrip(" ")[-1:] or "\n"
        for length, rule in rules_by_cue[cue[0]]:
            if (rule.at == "line" and before != "\n") or (
                rule.at == "sentence" and before not in _SENTENCE_ENDS
            ):
                continue
            if rest := rule.pattern.match(text, start + length):
                inside_sentence = before not in _SENTENCE_ENDS and not rule.headline
                kept += (text[done:start].rstrip(" "), "" if inside_sentence and cue[0] in "([" else "\n")
                done = headline_end(text, rest.end(), before == "\n") if rule.headline else rest.end()
                break
    return "".join([*kept, text[done:]])


@cache
def _index() -> tuple[re.Pattern[str], dict[str, list[tuple[int, Rule]]]]:
    """One pattern for all cues, and for each cue the rules of every cue that it begins with."""
    cues = sorted({cue for rule in RULES for cue in rule.cues}, key=len, reverse=True)
    pairs = [(cue, rule) for rule in RULES for cue in rule.cues]
    rules = {found: [(len(cue), rule) for cue, rule in pairs if found.startswith(cue)] for found in cues}
    # Grouped by first character, the pattern tries a few cues at each capital instead of all.
    branches = (
        f"{re.escape(first)}(?:{'|'.join(re.escape(cue[1:]) for cue in cues if cue[0] == first)})"
        for first in sorted({cue[0] for cue in cues})
    )
    return re.compile("|".join(branches)), rules


def _strip_title(text: str, title: str | None) -> str:
    """Drop a first line that repeats the title, unless it is all there is."""
    first, _, rest = text.partition("\n")
    if title and rest and len(first) < 2 * len(title) and _folded(first) == _folded(normalize(title)):
        return rest.lstrip()
    return text


def _folded(line: str) -> list[str]:
    return line.casefold().split()


def _break_at_gaps(text: str) -> str:
    """Where a scraper lost the line ends, no space or several between sentences is a paragraph break."""
    if "  " not in text and not _LOST_BREAK.search(text):
        return text
    spans = sentence_spans(text, find_quotations(text))
    breaks = [0, *(start for (_, end), (start, _) in pairwise(spans) if start - end != 1), len(text)]
    return "\n".join(text[start:end] for start, end in pairwise(breaks))
