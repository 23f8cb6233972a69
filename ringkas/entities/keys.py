"""The normalised form of a name, by which it is compared within an article and across an archive."""

import re
import unicodedata
from functools import cache, lru_cache

from ringkas.entities.entity import Kind
from ringkas.entities.regions import DATA, find_regions, region_names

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


@lru_cache(maxsize=50_000)
def name_key(name: str, kind: Kind) -> str:
    """`PT Pertamina (Persero)` gives `pertamina`, `Kejagung` `kejaksaan agung`, and `Jabar` `jawa barat`."""
    if kind == "place" and len(codes := find_regions(name)) == 1 and len(codes[0]) <= 5:
        names = region_names(codes[0])
        official = plain_key(names.regency or names.province, kind)
        # `Senayan` lies in Jakarta Pusat, whereas `Jakpus` is Jakarta Pusat.
        if abbreviates(name, official) or "".join(fold_words(name)).endswith(official.split()[-1]):
            return official
    key = plain_key(name, kind)
    return short_forms().get((kind, key), key)


def plain_key(name: str, kind: Kind) -> str:
    """The key from the spelling alone."""
    key = " ".join(fold_words(_ASIDE.sub(" ", name))) or name.casefold()
    if kind == "person":
        return key
    return _ABBREVIABLE.sub(lambda found: _ABBREVIATED[found[0]], _LEGAL_FORM.sub("", key))


def fold_words(name: str) -> list[str]:
    """The words in lower case, without accents or punctuation."""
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
