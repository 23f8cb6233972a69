"""Gives each place of an article its regency or province."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from ringkas.entities.regions import NAMESAKES, abroad, find_districts, find_regions
from ringkas.entities.spellings import Group
from ringkas.text.stemming import is_root

_WITHIN = re.compile(r" ?,? ?| di ")
_LIST_GOES_ON = re.compile(r",? (?:dan|serta|hingga|atau|maupun) [A-Z]")
_HAS_LEVEL = re.compile(r"(?:Kecamatan|Kec|Distrik|Kabupaten|Kab|Kota)\b")


def locate(places: Sequence[Group], texts: Sequence[str]) -> list[str | None]:
    """The code of each place's regency, or of its province if only that is certain, or None."""
    candidates = [_candidates(place.name) for place in places]
    codes = [_common_region(options) if _stands_alone(place.name) else None
             for place, options in zip(places, candidates, strict=True)]  # fmt: skip
    certain = {code for code in codes if code}
    is_foreign_news = not certain and any(place.name in abroad() for place in places)
    for n, options in enumerate(candidates):
        if options and (len(options) > 1 or not codes[n]):
            codes[n] = _choose(places[n].name, options, certain, is_foreign_news) or codes[n]
    if len(places) > 1:
        _follow_addresses(places, texts, codes)
    return codes


def _candidates(name: str) -> Sequence[str]:
    return () if name in abroad() else find_regions(name)


@lru_cache(maxsize=50_000)
def _stands_alone(name: str) -> bool:
    """Whether the name needs no support. Many a bare district name is also a village or a common word."""
    is_large = any(len(code) <= 5 for code in _candidates(name))
    return bool(_HAS_LEVEL.match(name)) or (is_large and name.title() not in NAMESAKES)


def _common_region(codes: Sequence[str]) -> str | None:
    """The regency that holds them all, or else the province."""
    if len(codes) == 1:
        return codes[0][:5]
    return next(
        (shared.pop() for length in (5, 2) if len(shared := {code[:length] for code in codes}) == 1), None
    )


def _choose(name: str, options: Sequence[str], certain: set[str], is_foreign_news: bool) -> str | None:
    """Settle an unclear name by the regencies, and then the provinces, that the article names."""
    if any(len(code) == 2 for code in options):
        return None
    provinces = {code[:2] for code in certain}
    supported = [code for code in options if code[:5] in certain] or [
        code for code in options if code[:2] in provinces
    ]
    if supported:
        return _common_region(supported)
    is_plain_district = len(options) == 1 and len(options[0]) > 5 and not is_root(name)
    return options[0][:5] if is_plain_district and not certain and not is_foreign_news else None


def _follow_addresses(places: Sequence[Group], texts: Sequence[str], codes: list[str | None]) -> None:
    """In `Jalan Braga, Sumur Bandung, Kota Bandung` each place lies in the next."""
    mentions = sorted(
        [(mention, n) for n, place in enumerate(places) for mention in place.mentions], reverse=True
    )
    in_list = False
    for (outer, outer_n), (inner, n) in pairwise(mentions):
        container = codes[outer_n]
        if inner.sentence != outer.sentence or inner.sentence < -1:
            in_list = False
            continue
        text = texts[inner.sentence]
        in_list = in_list or bool(_LIST_GOES_ON.match(text, outer.end))
        if not _WITHIN.fullmatch(text, inner.end, outer.start):
            in_list = False
        elif container and not in_list and inner.text not in abroad() and inner.text != "Indonesia":
            own = codes[n]
            if own and own[:2] == container[:2] and len(container) == 2:
                continue
            options = (*_candidates(inner.text), *find_districts(inner.text))
            inside = [code for code in options if code.startswith(container)]
            if inside and not (own and len(own) == 2 and own in options):
                codes[n] = _common_region(inside)
            elif not own or not _stands_alone(inner.text):
                codes[n] = container
