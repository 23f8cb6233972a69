"""Telling apart reports that fill in one template: another day's gold price, city's weather or league match."""

import re
from collections.abc import Container, Iterable, Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from ringkas.stories.calendar import MONTHS, WEEKDAYS
from ringkas.text.document import Document
from ringkas.text.stopwords import STOPWORDS
from ringkas.text.wordlists import wordlist

# The patterns run on a headline's tokens, joined by spaces.
_DAILY = re.compile(
    r"(?:^| )(?:harga (?:emas|perak|kripto|bitcoin|minyak (?:dunia|mentah))|emas (?:antam|pegadaian|ubs)|ihsg|kurs"
    r"|wall street|bursa (?:saham )?asia|rekomendasi saham|kualitas udara)\b|^(?:nilai tukar|rupiah|dolar|udara) "
)
_SERVICE = re.compile(
    r"(?:^| )(?:(?:prakiraan|ramalan|prediksi|info) cuaca|cuaca (?:hari ini|besok)|berawan|zodiak|horoskop|shio"
    r"|weton|primbon|arti mimpi|jadwal (?:sh?[ao]lat|imsak\w*|buka puasa|kapal|krl|acara|tv)|(?:sim|samsat) keliling"
    r"|kunci (?:jawaban|gitar)|contoh soal|chord|lirik lagu|kode redeem|renungan harian|khutbah jumat"
    r"|(?:sinopsis|sinetron) .*(?:eps?|episode))\b"
    r"|^(?:kalender|ramalan|cuaca (?!ekstrem|buruk|panas)|bmkg prakirakan)"
)
_MONTH_WORDS = frozenset(MONTHS)
_DAYS_AHEAD = {"hari ini": 0, "besok": 1}
_VERSUS = frozenset({"vs", "versus", "kontra"})
_RESULTS = frozenset(
    """
    kalahkan taklukkan tekuk bungkam libas gilas bantai hajar tundukkan gasak lumat menang kalah takluk tumbang
    imbang imbangi ditahan tahan dikalahkan ditekuk dibungkam dibantai lawan hadapi jamu
    """.split()  # noqa: SIM905
)
_NOT_TEAMS = STOPWORDS | {"timnas", "tim", "fc", "putri", "putra", "liga", "piala"}
_BEFORE_A_PLACE = frozenset(
    "di guncang landa terjang kabupaten kab pemkab pemkot kota desa pulau gunung jalan tol selat sungai".split()  # noqa: SIM905
)
_LONGEST_HEADLINE = 30
_MOST_PLACES = 8


class Blanks(NamedTuple):
    """What a headline fills in. Each is empty where it does not apply."""

    day: str = ""  # the day that it is for
    edition: str = ""  # what a forecast, horoscope or other service piece is for
    teams: Sequence[str] = ()  # a word from the name of each side of a match
    fixture: Sequence[str] = ()  # all the words of the headline that names those
    places: Sequence[str] = ()

    def adding(self, other: "Blanks") -> "Blanks":
        """A story's blanks are those of the first report to fill each, and the places of all."""
        match = self if self.teams else other
        places = list(dict.fromkeys([*self.places, *other.places]))[:_MOST_PLACES]
        return Blanks(self.day or other.day, self.edition, match.teams, match.fixture, places)


def find_blanks(document: Document, published: date | None) -> Blanks:
    """Without a headline, the first sentence stands in for it."""
    heading = document.title or document.sentences[0]
    words = heading.tokens[:_LONGEST_HEADLINE]
    headline = " ".join(words)
    lead = " ".join([sentence.text for sentence in document.sentences[:2]])
    places = _places(words, lead)
    teams = _teams(words, lead)
    service = _SERVICE.search(headline)
    day = _day_named(words, headline, published) if published else ""
    if not day and (service or _DAILY.search(headline)):
        day = str(published or headline)
    edition = ""
    if service:
        edition = " ".join(sorted(set(places if places and "cuaca" in words else words)))
    return Blanks(day, edition, teams, words if teams else (), places)


def contradict(one: Blanks, terms: Container[str], other: Blanks, other_terms: Container[str]) -> bool:
    """Whether two reports, given with their terms, cannot be of one event however alike they read."""
    if one.edition != other.edition:
        return True
    if one.teams and other.teams:
        return not (set(one.teams) <= set(other.fixture) or set(other.teams) <= set(one.fixture))
    if one.day and other.day and one.day != other.day:
        return True
    if one.places and other.places and set(one.places).isdisjoint(other.places):
        return not (
            any(word in terms for word in other.places) or any(word in other_terms for word in one.places)
        )
    return False


def _day_named(words: Sequence[str], headline: str, published: date) -> str:
    """Today or tomorrow, if the headline names it. Dates further off are part of the news, not its edition."""
    for phrase, ahead in _DAYS_AHEAD.items():
        day = published + timedelta(ahead)
        dated = not _MONTH_WORDS.isdisjoint(words) and f" {day.day} {MONTHS[day.month - 1]}" in f" {headline}"
        if dated or phrase in headline or WEEKDAYS[day.weekday()] in words:
            return str(day)
    return ""


def _teams(words: Sequence[str], lead: str) -> Sequence[str]:
    """The nearest name on each side of `vs`, or of a verb such as `kalahkan`."""
    for at, word in enumerate(words):
        if word in _VERSUS or word in _RESULTS:
            names = None if word in _VERSUS else lead
            teams = [_nearest(reversed(words[:at]), names), _nearest(words[at + 1 :], names)]
            if all(teams):
                return teams
    return ()


def _nearest(words: Iterable[str], lead: str | None) -> str:
    possible = (word for word in words if word.isalpha() and word not in _NOT_TEAMS)
    return next((word for word in possible if lead is None or _is_name(word, lead)), "")


def _places(words: Sequence[str], lead: str) -> list[str]:
    known = wordlist("places")
    return [
        word
        for before, word in pairwise(["", *words])
        if word in known
        or (before in _BEFORE_A_PLACE and word not in _BEFORE_A_PLACE and _is_name(word, lead))
    ]


def _is_name(word: str, lead: str) -> bool:
    """Headlines capitalise every word, so the opening sentences have to tell."""
    return word.isalpha() and (word.title() in lead or word.upper() in lead)
