"""Reported speech: `Harli mengatakan, ...`, `Menurut dia, ...` and `..., kata Harli`."""

import re
from collections.abc import Sequence
from itertools import islice

from ringkas.entities.titles import is_office
from ringkas.quotes.cues import (
    ADVERBS,
    PASSIVES,
    PLAIN_TAGS,
    SPEECH_ACTS,
    STANCES,
    VERBS,
    VERBS_WITH_OBJECTS,
)
from ringkas.quotes.direct import Speech
from ringkas.quotes.speakers import Speakers
from ringkas.text.stopwords import STOPWORDS
from ringkas.text.wordlists import word_set

_TAGS = PLAIN_TAGS | {f"{tag}nya" for tag in PLAIN_TAGS}
_CUES = _TAGS | VERBS | STANCES | SPEECH_ACTS | PASSIVES
# After these a verb reports nothing: `enggan menjelaskan`, `untuk memastikan`.
_NOT_SAID = word_set("""
    yang untuk guna agar tidak tak belum akan bisa dapat enggan harus perlu ingin mau saat usai ketika
    setelah dan dalam tanpa menolak
""")
# Verbs that an unnamed subject is taken to speak with. A report or a law also `menyebutkan` things.
_SPOKEN = frozenset({"mengatakan", "menuturkan", "berkata", "berujar", "mengaku", "bercerita", "berpendapat"})
_CONNECTIVES = word_set("""
    artinya akibatnya alasannya awalnya intinya pertama kedua ketiga terakhir lanjut jauh sisi samping depan
    terlebih
""")
_THAT = re.compile(r" ?(?:[,:] ?(?:bahwa,? )?|(?:bahwa|jika|kalau),? )")
_CIRCUMSTANCES = re.compile(r"(?:kepada|dalam|saat|di|pada) [^,\n]{1,60}?(?:,(?! [A-Z][a-z]+ \()| bahwa) ")
_ABOUT = re.compile(r"(?:hal|soal|tentang|terkait|mengenai|itu|alasan|rasa|terima|kronologi|apresiasi)\b")
_ASIDE = re.compile(
    r"(?:[A-Z][\w.]*,? ?){1,4}(?:\([\d/]+\)|\d+ \w+ \d+)?, (?=[a-z])"
    r"|(?:Senin|Selasa|Rabu|Kamis|Jumat|Sabtu|Minggu)[^,]*, "
)
_BY = re.compile(r" (?:langsung |pula |juga )?(?:oleh )?")
_MIN_WORDS = 3
_MAX_CUES = 8  # Tried in one sentence.


def read_sentence(
    text: str, start: int, end: int, tokens: Sequence[str], speakers: Speakers
) -> Speech | None:
    """What a sentence reports as said, if anything. Either way, `speakers` learns who has the floor."""
    position = start
    for cue in islice(filter(_CUES.__contains__, tokens), _MAX_CUES):
        if text.startswith(cue.title(), start) and position == start:
            found = start
        elif not (found := text.find(f" {cue}", position, end) + 1):
            continue
        position = found + len(cue)
        if cue in _TAGS:
            # Elsewhere `kata` is a noun and `jelas` an adjective.
            is_tag = found == start or text[found - 2] == ","
            is_tag = is_tag or (cue.startswith("menurut") and not text.endswith(" yang ", 0, found))
            if is_tag and (statement := _read_tag(text, start, end, found, cue, speakers)):
                return statement
        elif cue in PASSIVES:
            by = _BY.match(text, position)
            speaker, name_end = speakers.after_cue(by.end()) if by else (None, position)
            if by and name_end > by.end():
                speakers.give_floor(speaker)
                return _statement(text, name_end + 2, end, speaker) if found == start else None
        elif found > start and not _is_unsaid(text, start, found):
            speaker, is_known = speakers.before_verb(start, found)
            if is_known or cue in _SPOKEN:
                speakers.give_floor(speaker)
                return _read_verb(text, found, end, cue, speaker)
    speakers.notice(start, end)
    return None


def _is_unsaid(text: str, start: int, verb: int) -> bool:
    words = text[max(start, verb - 40) : verb].split()
    return next((word for word in reversed(words) if word not in ADVERBS), "") in _NOT_SAID


def _read_verb(text: str, verb: int, end: int, cue: str, speaker: int | None) -> Speech | None:
    if cue in STANCES:
        return _statement(text, verb, end, speaker)
    after = verb + len(cue)
    if that := _THAT.match(text, after) or _CIRCUMSTANCES.match(text, after + 1):
        return _statement(text, that.end(), end, speaker) if cue in VERBS or "bahwa" in that[0] else None
    if cue not in VERBS or cue in VERBS_WITH_OBJECTS or _ABOUT.match(text, after + 1):
        return None
    return _statement(text, after + 1, end, speaker)


def _read_tag(text: str, start: int, end: int, tag: int, cue: str, speakers: Speakers) -> Speech | None:
    after = tag + len(cue)
    if cue.endswith("nya"):
        speaker, name_end = speakers.pronoun(), after
    else:
        speaker, name_end = speakers.after_cue(after + 1)
        first = text[after + 1 : after + 30].partition(" ")[0]
        if name_end == after + 1 and first != "seorang" and not is_office(first):
            return None
    speakers.give_floor(speaker)
    # `Selain itu, kata Harli, ...` opens with a connective, and `Stok obat, kata Harli, ...` with the speech.
    opening = text[start:tag].replace(",", "").lower().split()
    has_opening = len(opening) > _MIN_WORDS or not all(
        word in STOPWORDS or word in _CONNECTIVES for word in opening
    )
    rest = _after_attribution(text, name_end, end)
    if not has_opening:
        return _statement(text, rest or name_end + 1, end, speaker)
    opening_end = start + len(text[start:tag].rstrip(", "))
    if rest is None or text.count(" ", rest, end) < _MIN_WORDS or rest > name_end + 2:
        return _statement(text, start, opening_end, speaker)
    return Speech(start, end, speaker, False, gap=(opening_end, rest - 1))


def _after_attribution(text: str, name_end: int, end: int) -> int | None:
    """Where the speech goes on, past the speaker's office and the place and day of speaking."""
    if not text.startswith(",", name_end) and not _CIRCUMSTANCES.match(text, name_end + 1):
        return name_end + 1 if name_end + 1 < end else None
    if not (position := text.find(", ", name_end, end) + 1):
        return None
    position += 1
    while aside := _ASIDE.match(text, position, end):
        position = aside.end()
    return position


def _statement(text: str, start: int, end: int, speaker: int | None) -> Speech | None:
    return Speech(start, end, speaker, False) if " " in text[start:end] else None
