"""Messages, numbers and dates in English or Indonesian, by Babel.

Every `catalogs/AREA.LANGUAGE.po` is read on first use, so there is nothing to compile or register.
"""

import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import cached_property
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any, get_args

from babel import Locale
from babel.dates import format_date, format_time
from babel.messages import Catalog, mofile, pofile
from babel.numbers import format_decimal
from babel.support import Translations

from ringkas.messages import LanguageCode, Message, counted, duration
from ringkas.topics.options import OTHER
from ringkas.topics.taxonomy import display_name

if TYPE_CHECKING:
    from jinja2 import Environment

CATALOGS = Path(__file__).with_name("catalogs")

_NUMBER_FORMAT = re.compile(r",(?:\.(\d)f)?")  # {count:,} or {score:,.2f}


class Language(Formatter):
    def __init__(self, code: str) -> None:
        self.code = code
        self._locale = Locale(code)

    def translate(self, text: str) -> str:
        """Plain text, such as a portal's own reply, is returned as it is."""
        if not isinstance(text, Message):
            return text
        if text.plural:
            template = self._translations.ngettext(text.code, text.plural, text.parameters["count"])
        else:
            template = self._translations.gettext(text.code)
        return self.format(template, **text.parameters)

    def say(self, code: str, plural: str | None = None, /, **parameters: object) -> str:
        """Make a message and translate it at once. Templates call this `_`."""
        return self.translate(Message(code, plural, **parameters))

    def counted(self, count: int, one: str = "article", many: str | None = None) -> str:
        return self.translate(counted(count, one, many))

    def term(self, code: str) -> str:
        """The label of a stored code, such as `rate_limited`. A code with no label is returned as it is."""
        return str(self._translations.pgettext("term", code))

    def topic(self, topic: str) -> str:
        return display_name(topic, self.code)

    def sorted_topics(self, topics: Iterable[str]) -> list[str]:
        """In the order of their display names, with `lainnya` last."""
        return sorted(topics, key=lambda topic: (topic == OTHER, self.topic(topic).casefold()))

    def number(self, value: float | None, decimals: int = 0) -> str:
        if value is None:
            return "–"
        rounded = round(value, decimals) or 0  # never "-0"
        return format_decimal(rounded, f"#,##0.{'0' * decimals}".rstrip("."), self._locale)

    def percent(self, share: float | None, decimals: int = 0) -> str:
        return "–" if share is None else f"{self.number(100 * share, decimals)}%"

    def day(self, day: date, pattern: str = "d MMM y") -> str:
        return format_date(day, pattern, self._locale)

    def clock(self, moment: datetime) -> str:
        return format_time(moment.time(), self._locale.datetime_skeletons["Hm"], locale=self._locale)

    def moment(self, moment: datetime) -> str:
        return f"{self.day(moment)}, {self.clock(moment)} {moment:%Z}"

    def duration(self, seconds: float) -> str:
        return self.translate(duration(seconds))

    def install(self, environment: "Environment") -> None:
        """Give Jinja templates this language's functions and filters."""
        environment.globals |= {"lang": self.code, "_": self.say, "counted": self.counted}
        for name in "translate", "term", "number", "percent", "day", "clock", "moment", "duration":
            environment.filters[name] = getattr(self, name)
        environment.filters |= {"topic": self.topic, "sorted_topics": self.sorted_topics}

    def format_field(self, value: Any, format_spec: str) -> str:
        """`Formatter`'s hook for writing one parameter of a message."""
        if number_format := _NUMBER_FORMAT.fullmatch(format_spec):
            return self.number(value, int(number_format[1] or 0))
        return format(self.translate(value) if isinstance(value, Message) else value, format_spec)

    @cached_property
    def _translations(self) -> Translations:
        merged = Catalog(self._locale, fuzzy=False)
        for path in sorted(CATALOGS.glob(f"*.{self.code}.po")):
            for entry in read_catalog(path):
                if entry.id:
                    merged.add(entry.id, entry.string, context=entry.context)
        compiled = BytesIO()
        mofile.write_mo(compiled, merged)
        return Translations(BytesIO(compiled.getvalue()))


def read_catalog(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, locale=path.suffixes[-2].lstrip("."), abort_invalid=True)


LANGUAGES: dict[str, Language] = {code: Language(code) for code in get_args(LanguageCode)}
