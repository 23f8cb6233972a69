"""Tells apart reports written from one template: another day's gold price, city's weather or league match."""

from collections.abc import Container, Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ringkas.stories import cues
from ringkas.text.document import Sentence
from ringkas.text.wordlists import wordlist

_LONGEST_HEADLINE = 30
_MOST_PLACES = 8


class Blanks(NamedTuple):
    """The parts of a templated headline that vary. Each is empty where it does not apply."""

    day: str = ""  # the day that it is for
    edition: str = ""  # what a forecast, horoscope or other service piece is for
    teams: Sequence[str] = ()  # a word from the name of each side of a match
    fixture: Sequence[str] = ()  # all the words of the headline that names those
    places: Sequence[str] = ()
    advice: bool = False  # tips, or a list of things
    issuer: str = ""  # the ticker of the company that pays a dividend

    def adding(self, other: "Blanks") -> "Blanks":
        """A story's blanks are those of the first report to fill each, and the places of all."""
        match = self if self.teams else other
        places = list(dict.fromkeys([*self.places, *other.places]))[:_MOST_PLACES]
        day, issuer = self.day or other.day, self.issuer or other.issuer
        return Blanks(day, self.edition, match.teams, match.fixture, places, self.advice, issuer)


def find_blanks(heading: Sentence, sentences: Sequence[Sentence], published: date | None) -> Blanks:
    words = heading.tokens[:_LONGEST_HEADLINE]
    headline = f" {' '.join(words)} "
    lead = "\n".join([sentence.text for sentence in sentences[:2]])
    places = _places(words, lead)
    fixture = () if cues.MATCH_WORDS.isdisjoint(words) else [cues.SHORT_FOR.get(word, word) for word in words]
    teams = _teams(fixture, lead)
    service = cues.SERVICE.search(headline)
    day = "" if not published or cues.DAY_WORDS.isdisjoint(words) else _day_named(headline, published)
    if not day and (service or cues.DAILY.search(headline)):
        day = str(published or headline)
    edition = " ".join(sorted(set(places if places and "cuaca" in words else words))) if service else ""
    issuer = ticker[1] if "dividen" in words and (ticker := cues.TICKER.search(lead)) else ""
    advice = bool(cues.ADVICE.search(headline))
    return Blanks(day, edition, teams, fixture if teams else (), places, advice, issuer)


def contradict(one: Blanks, terms: Container[str], other: Blanks, other_terms: Container[str]) -> bool:
    """Whether two reports, given with their terms, cannot be of one event however alike they read."""
    if one.edition != other.edition or (one.issuer and other.issuer and one.issuer != other.issuer):
        return True
    if one.teams and other.teams:
        return not (set(one.teams) <= set(other.fixture) or set(other.teams) <= set(one.fixture))
    if one.day and other.day and one.day != other.day:
        return True
    if one.places and other.places and set(one.places).isdisjoint(other.places):
        return not (_mentions(terms, other.places) or _mentions(other_terms, one.places))
    return False


def _day_named(headline: str, published: date) -> str:
    """Today or tomorrow, if the headline names it. A date further off is part of the news."""
    tomorrow = published + timedelta(days=published < date.max)
    for day, word in (published, "hari ini"), (tomorrow, "besok"):
        names = word, cues.WEEKDAYS[day.weekday()], f"{day.day} {cues.MONTHS[day.month - 1]}"
        if any(f" {name} " in headline for name in names):
            return str(day)
    return ""


def _teams(words: Sequence[str], lead: str) -> Sequence[str]:
    """The nearest name on each side of `vs`, or of a verb such as `kalahkan`."""
    for at, word in enumerate(words):
        if word in cues.MATCH_WORDS:
            names = None if word in cues.VERSUS else lead
            teams = [_nearest(reversed(words[:at]), names), _nearest(words[at + 1 :], names)]
            if all(teams):
                return teams
    return ()


def _nearest(words: Iterable[str], lead: str | None) -> str:
    possible = (word for word in words if word.isalpha() and word not in cues.NOT_TEAMS)
    return next((word for word in possible if lead is None or _is_name(word, lead)), "")


def _places(words: Sequence[str], lead: str) -> list[str]:
    known = wordlist("places")
    places = []
    before = ""
    for at, word in enumerate(words):
        if (word in known and f" {word} " not in lead) or (  # `serang` and `malang` are words too
            before in cues.BEFORE_A_PLACE and word not in cues.NOT_PLACES and _is_name(word, lead, " ")
        ):
            after = words[at + 1] if at + 1 < len(words) else ""
            places.append(f"{word} {after}" if after in cues.COMPASS else word)
        before = word
    return places


def _mentions(terms: Container[str], places: Sequence[str]) -> bool:
    return any(all(word in terms for word in place.split()) for place in places)


def _is_name(word: str, lead: str, after: str = "") -> bool:
    """Headlines capitalise every word, so the opening sentences have to tell."""
    return word.isalpha() and (after + word.title() in lead or after + word.upper() in lead)
