"""Finding where an article names a subject."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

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


@dataclass(frozen=True, slots=True)
class Subject:
    words: tuple[str, ...]
    """Those of its first name, in lower case and without legal forms."""
    pattern: re.Pattern[str]
    """Matches any of its names, in any case, and the short form of each."""


def subject_key(name: str) -> str:
    """What spellings of a name have in common: `PT Pertamina (Persero)` and `pertamina` are one."""
    return " ".join(_words(name))


def subject_named(names: str | Sequence[str]) -> Subject:
    """From a name, or from several names of one subject. Raises InputError for an unusable one."""
    return _subject((names,) if isinstance(names, str) else tuple(names))


@lru_cache(maxsize=1024)
def _subject(names: tuple[str, ...]) -> Subject:
    spelled = [_words(name) for name in names or ("",)]
    forms = [r"[\W_]{1,3}".join(map(re.escape, words)) for words in sorted(spelled, key=len, reverse=True)]
    forms += [rf"(?-i:(?=[A-Z])){re.escape(short)}" for short in map(_short_form, spelled) if short]
    return Subject(spelled[0], re.compile(rf"\b(?:{'|'.join(forms)})\b", re.IGNORECASE))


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
