"""The normalised form of a name, by which it is compared within an article and across an archive."""

import re
import unicodedata
from functools import cache

from ringkas.entities.entity import Kind
from ringkas.entities.regions import DATA, official_name

_APOSTROPHES = re.compile(r"['’‘`\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_ASIDE = re.compile(r"\([^()]*\)")
_LEGAL_FORM = re.compile(
    r"^(?:pt|cv|perum) | (?:tbk|persero|perseroda|inc|ltd)\b| (?:ri|republik indonesia)$"
)
_ABBREVIATED = {
    "pemerintah provinsi": "pemprov",
    "pemerintah kabupaten": "pemkab",
    "pemerintah kota": "pemkot",
    "kepolisian daerah": "polda",
    "kepolisian resor": "polres",
    "kepolisian sektor": "polsek",
    "kejaksaan tinggi": "kejati",
    "kejaksaan negeri": "kejari",
    "pengadilan negeri": "pn",
    "tim nasional": "timnas",
    "rumah sakit umum daerah": "rsud",
    "rumah sakit": "rs",
    "jalan": "jl",
}
_ABBREVIABLE = re.compile(rf"^(?:{'|'.join(_ABBREVIATED)})(?= )")


def name_key(name: str, kind: Kind) -> str:
    """`PT Pertamina (Persero)` gives `pertamina`, `Kejagung` `kejaksaan agung`, and `Jabar` `jawa barat`."""
    return full_key(name, plain_key(name, kind), kind)


def full_key(name: str, plain: str, kind: Kind) -> str:
    """The key of a name whose `plain_key` is known."""
    if kind == "place" and (official := official_name(name)):
        return plain_key(official, kind)
    return short_forms().get((kind, plain), plain)


def plain_key(name: str, kind: Kind) -> str:
    """The key from the spelling alone."""
    key = " ".join(fold_words(_ASIDE.sub(" ", name) if "(" in name else name)) or name.casefold()
    if kind == "person":
        return key
    return _ABBREVIABLE.sub(lambda found: _ABBREVIATED[found[0]], _LEGAL_FORM.sub("", key))


def fold_words(name: str) -> list[str]:
    """The words in lower case, without accents or punctuation."""
    if name.isascii() and name.replace(" ", "").isalnum():
        return name.lower().split()
    return _WORD.findall(_APOSTROPHES.sub("", unicodedata.normalize("NFKD", name)).casefold())


def abbreviates(short: str, full: str) -> bool:
    """Whether the letters of `short` occur in order in `full`, starting at one of its words."""
    letters, words = "".join(fold_words(short)), fold_words(full)
    first = next((n for n, word in enumerate(words) if word[0] == letters[:1]), len(words))
    rest = iter("".join(words[first:]))
    return len(letters) > 1 and all(letter in rest for letter in letters)


@cache
def short_forms() -> dict[tuple[str, str], str]:
    """The key of the full name, by kind and key, for the short forms that news uses for one name only."""
    rows = (
        line.split("\t") for line in (DATA / "short_forms.tsv").read_text(encoding="utf-8").splitlines()[1:]
    )
    return {(kind, short): full for kind, short, full in rows}
