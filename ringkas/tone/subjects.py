"""Finding where an article names a subject."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ringkas.entities.keys import short_forms
from ringkas.errors import InputError
from ringkas.text.tokens import fold

MAX_NAME_CHARACTERS = 200

_WORD = re.compile(r"[^\W_]+")
_LEGAL_FORMS = frozenset({"pt", "cv", "tbk", "persero", "perum", "inc", "ltd"})
# These say what kind of body it is. News drops the first two ("Mandiri", "Golkar"), and none is a name alone.
_DROPPED_KINDS = frozenset({"bank", "partai"})
_KINDS = """
    asosiasi badan balai dewan dinas dpd dpr dprd fakultas gubernur hotel ikatan institut kabupaten kantor
    kejaksaan kejari kejati kementerian komisi kota lembaga mahkamah majelis menteri otoritas pemerintah
    pemkab pemkot pemprov pengadilan persatuan polda polres polresta polrestabes polsek presiden rs rsud
    rumah sekolah sma sman smk smkn smp smpn tim timnas universitas yayasan
""".split()  # noqa: SIM905


class SubjectMention(NamedTuple):
    sentence: str
    start: int
    end: int
    in_headline: bool


@dataclass(frozen=True, slots=True)
class ToneSubject:
    words: tuple[str, ...]
    """Those of its first name, in lower case and without legal forms."""
    keys: tuple[str, ...]
    """The `subject_key` of each of its names, the well-known ones included."""
    certain: re.Pattern[str]
    """Its names, or a short form with no capitalised word after it: Budi Arie is not Budi Gunawan."""
    possible: re.Pattern[str]
    """Its names, or any short form."""

    def find(self, headline: str | None, sentences: Sequence[str], limit: int) -> list[SubjectMention]:
        """The first mention in each sentence that has one.

        A headline capitalises every word, so a short form counts there unless the text gives it to another.
        """
        in_text = filter(None, map(self.certain.search, sentences))
        found = [match for match in islice(in_text, limit) if match.string != headline]
        namesake = not found and any(self.possible.search(one) for one in sentences if one != headline)
        if headline and (match := (self.certain if namesake else self.possible).search(headline)):
            found.insert(0, match)
        return [
            SubjectMention(match.string, *match.span(), match.string == headline) for match in found[:limit]
        ]


def subject_key(name: str) -> str:
    """What spellings of a name have in common: `PT Pertamina (Persero)` and `pertamina` are one."""
    return " ".join(_words(name))


def subject_named(names: str | Sequence[str]) -> ToneSubject:
    """From a name, or from several names of one subject. Raises InputError for an unusable one."""
    return _subject((names,) if isinstance(names, str) else tuple(names))


@lru_cache(maxsize=1024)
def _subject(names: tuple[str, ...]) -> ToneSubject:
    given = [_words(name) for name in names or ("",)]
    spellings = sorted({*given, *(alias for words in given for alias in _aliases(words))}, key=_longest_first)
    whole = [r"[\W_]{1,3}".join(map(re.escape, words)) for words in spellings]
    short = [rf"(?-i:(?=[A-Z])){re.escape(word)}" for word in map(_short_form, given) if word]
    return ToneSubject(
        words=given[0],
        keys=tuple(map(" ".join, spellings)),
        certain=_any_of(*whole, *(rf"{one}(?-i:(?! [A-Z]))" for one in short)),
        possible=_any_of(*whole, *short),
    )


def _longest_first(words: tuple[str, ...]) -> tuple[int, tuple[str, ...]]:
    return -len(words), words


def _any_of(*forms: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(forms)})\b", re.IGNORECASE)


def _aliases(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The other well-known names of one person or body, such as Kejagung and Kejaksaan Agung."""
    name = " ".join(words)
    known = [(short, full) for (kind, short), full in short_forms().items() if kind != "place"]
    fulls = {full for short, full in known if name in (short, full)}
    return [tuple(alias.split()) for pair in known if pair[1] in fulls for alias in pair]


def _words(name: str) -> tuple[str, ...]:
    if len(name) > MAX_NAME_CHARACTERS or not (words := _WORD.findall(fold(name))):
        raise InputError(
            "a subject is a name of 1 to {limit} characters, such as Pertamina", limit=MAX_NAME_CHARACTERS
        )
    return tuple([word for word in words if word not in _LEGAL_FORMS] or words)


def _short_form(words: tuple[str, ...]) -> str | None:
    if len(words) < 2 or words[0] in _KINDS:
        return None
    short = words[words[0] in _DROPPED_KINDS]
    return short if len(short) > 3 and short != "indonesia" else None
