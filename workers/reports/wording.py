"""How a report writes its subject, dates, media names and text from portals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from ringkas.messages.language import Language
from ringkas.text.tokens import fold
from ringkas.tone.subjects import subject_key
from storage.names.speakers import Statement
from storage.reports.clippings import Clipping
from workers.display.controls import one_line
from workers.display.hyperlinks import web_link
from workers.reports.document import Link
from workers.reports.periods import Period
from workers.reports.request import ReportRequest

_PLAIN_QUERY = re.compile(r'"?(?!.*\b(?:OR|ATAU|NOT|AND|DAN)\b)(\w[\w.&\'’]*(?:[ -]\w[\w.&\'’]*)*)"?')
_OR = re.compile(r" (?:OR|ATAU|\|) ")
_MOST_ALTERNATIVES = 3
_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_MEDIA = {
    "cnbcindonesia": "CNBC Indonesia",
    "cnnindonesia": "CNN Indonesia",
    "mediaindonesia": "Media Indonesia",
    "sindonews": "SINDOnews",
}


@dataclass(frozen=True)
class Wording:
    request: ReportRequest
    language: Language

    @property
    def plain_query(self) -> str | None:
        """The query or entity, if it can stand in a sentence."""
        filters = self.request.filters
        if filters.entities and not filters.query:
            return self.listed([plain(name.partition("#")[0]) for name in filters.entities])
        return self.name_of(filters.query or "")

    @property
    def matter(self) -> str | None:
        """What the report is about. That is not its subject if the search is plainly for something else."""
        subject, watchlist, query = self.request.subject, self.request.filters.relevant_to, self.plain_query
        if subject and query and subject_key(subject) not in fold(query):
            return query
        return plain(subject or watchlist or query or "") or None

    def name_of(self, query: str) -> str | None:
        """`Iran or Israel` for `Iran OR "Israel"`. None if it has other operators."""
        found = [_PLAIN_QUERY.fullmatch(part) for part in _OR.split(plain(query))]
        names = [name[1] for name in found if name]
        if len(names) < len(found) or len(names) > _MOST_ALTERNATIVES:
            return None
        return f" {self.language.say('or')} ".join(names)

    def articles(self, count: int) -> str:
        return self.language.counted(count, "news article")

    def outlets(self, count: int) -> str:
        return self.language.counted(count, "outlet")

    def listed(self, items: Sequence[str]) -> str:
        *others, last = items
        if len(others) > 1:
            return self.language.say("{several} and {last}", several=", ".join(others), last=last)
        return self.language.say("{one} and {other}", one=others[0], other=last) if others else last

    def days(self, first: date, last: date) -> str:
        """`9–15 June 2025`."""
        ending = self.language.day(last, "d MMMM y")
        if first == last:
            return ending
        if (first.year, first.month) == (last.year, last.month):
            return f"{first.day}–{ending}"
        return f"{self.language.day(first, 'd MMMM' if first.year == last.year else 'd MMMM y')} – {ending}"

    def period(self, period: Period) -> str:
        if period.is_whole_days:
            return self.days(period.since.date(), period.last_day)
        since, until = self.moment(period.since), self.moment(period.until)
        return f"{since} – {until} {period.until:%Z}"

    def moment(self, moment: datetime) -> str:
        day = self.days(moment.date(), moment.date())
        return self.language.say("{day} at {time}", day=day, time=self.language.clock(moment))

    def byline(self, article: Clipping | Statement) -> str:
        day = article.dated_at.date()
        return f"{outlet(article.source)}, {self.days(day, day)}"


def plain(text: str, limit: int = 2000) -> str:
    """One line that every format can hold, cut at a word if it is too long."""
    line = _NOT_IN_XML.sub("", one_line(text))
    return line if len(line) <= limit else f"{line[:limit].rsplit(' ', 1)[0]} …"


def outlet(source: str) -> str:
    return _MEDIA.get(source) or capitalized(plain(source, 60))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:] if text.islower() else text


def headline(clipping: Clipping) -> Link:
    return Link(plain(clipping.title or clipping.summary, 250), web_link(clipping.url))
