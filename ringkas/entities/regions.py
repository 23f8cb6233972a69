"""Indonesia's provinces, regencies and districts, by the Home Ministry's codes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ringkas.errors import InputError

DATA = Path(__file__).with_name("data")

# Regencies that share their name with a better-known place elsewhere. They need their province nearby.
NAMESAKES = frozenset({"Puncak", "Kuningan", "Metro", "Batu", "Banjar"})

_LEVEL = re.compile(
    r"(?:(?P<province>provinsi|propinsi|prov\.?)|(?P<regency>kabupaten|kab\.?)|(?P<city>kota|kotamadya)"
    r"|(?P<district>kecamatan|kec\.?|distrik|kapanewon|kemantren)) (?:administrasi )?"
)
_NOT_LETTERS = re.compile(r"[^a-z0-9]+")


class RegionNames(NamedTuple):
    province: str
    regency: str | None  # `Kabupaten Bogor` or `Kota Bogor`. None for the code of a province.


def region_names(code: str) -> RegionNames:
    """The official names of a code such as `32` or `32.73`."""
    names = _official_names()
    if code not in names:
        raise InputError(
            f"There is no region {code!r}. Codes look like 32 (a province) or 32.73 (a regency)."
        )
    return RegionNames(names[code[:2]], names[code[:5]] if len(code) > 2 else None)


@lru_cache(maxsize=50_000)
def find_regions(name: str) -> Sequence[str]:
    """The codes that a name can mean: `Bogor` has two, `Kota Bogor` one, and `Jabar` that of Jawa Barat.

    A province or regency hides the districts of the same name, unless the name begins with `Kecamatan`.
    """
    level, bare = _split_level(name)
    large = _by_name(districts=False).get(bare, [])
    if level == "district":
        return find_districts(name)
    if level is None:
        return large or find_districts(name)
    # `Kota Baru` is also the spelling of a whole name, and `Kota Cibinong` is a town, not a city.
    fitting = [code for code in large if _level_of(code) == level]
    return fitting or _by_name(districts=False).get(_spelling(name)) or large or find_districts(name)


def official_name(name: str) -> str | None:
    """`Kota Surakarta` for `Solo`. None for an unclear name, and for a place that only lies in a region."""
    codes = find_regions(name)
    if len(codes) != 1 or len(codes[0]) > 5 or name.title() in NAMESAKES or name.title() in _within():
        return None
    return _official_names()[codes[0]]


def find_districts(name: str) -> list[str]:
    districts = _by_name(districts=True)
    return districts.get(_spelling(name)) or districts.get(_split_level(name)[1], [])


@cache
def regions() -> list[tuple[str, str]]:
    """Each code with its official name, and then with each of its everyday names."""
    everyday = [(code, name) for code, name, _ in _read("region_names.tsv")]
    return [*_official_names().items(), *everyday]


@cache
def abroad() -> frozenset[str]:
    return frozenset((DATA / "abroad.txt").read_text(encoding="utf-8").splitlines()[1:])


@cache
def _within() -> frozenset[str]:
    return frozenset(name for _, name, relation in _read("region_names.tsv") if relation == "within")


def _read(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (DATA / name).read_text(encoding="utf-8").splitlines()[1:]]


@cache
def _official_names() -> dict[str, str]:
    return dict(_read("regions.tsv"))


@cache
def _by_name(districts: bool) -> dict[str, list[str]]:
    codes = defaultdict(list)
    for code, name in regions():
        if (len(code) > 5) == districts:
            codes[_spelling(name) if districts else _split_level(name)[1]].append(code)
    return dict(codes)


def _level_of(code: str) -> str:
    return "province" if len(code) == 2 else "city" if code[3] == "7" else "regency"


def _split_level(name: str) -> tuple[str | None, str]:
    found = _LEVEL.match(name.lower())
    return (found.lastgroup, _spelling(name[found.end() :])) if found else (None, _spelling(name))


def _spelling(name: str) -> str:
    """The same for `Tanjung Pinang` and `Tanjungpinang`, and for `Sumatra` and `Sumatera`."""
    return _NOT_LETTERS.sub("", name.lower()).replace("sumatra", "sumatera")
