"""A report as it is shown, in one language and in no particular format. All strings are plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from ringkas.messages.language import Language
from storage.filters import Filters
from workers.reports.charts import Chart
from workers.reports.logo import Logo


@dataclass(frozen=True, slots=True)
class Number:
    """A count of articles, with the search that finds them if there is one."""

    value: int
    search: Filters | None = None
    # A search cannot say these, so each leads to a page of its own.
    tone_towards: tuple[str, Sequence[str]] | None = None  # a tone, and the names of a subject
    affair: int | None = None  # one of its stories


@dataclass(frozen=True, slots=True)
class Share:
    value: float | None  # from 0 to 1


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    url: str | None


@dataclass(frozen=True, slots=True)
class ToneLabel:
    text: str
    tone: str | None


Cell = str | Number | Share | Link | ToneLabel | date


@dataclass(frozen=True, slots=True)
class Column:
    header: str
    width: float  # relative to the others; in a spreadsheet, about so many characters
    numeric: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    columns: list[Column]
    rows: list[list[Cell]]


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    style: Literal["body", "note", "subheading"] = "body"


@dataclass(frozen=True, slots=True)
class KeyFigure:
    label: str
    number: Number
    remarks: Sequence[str] = ()  # a line each
    tone: str | None = None


@dataclass(frozen=True, slots=True)
class KeyFigures:
    figures: list[KeyFigure]


@dataclass(frozen=True, slots=True)
class Entry:
    """An issue, a negative article or a speaker."""

    heading: Link
    details: str
    text: str
    quoted: bool = False
    source: Link | None = None
    counted: Number | None = None  # the articles that `details` speaks of


Block = Paragraph | KeyFigures | Chart | Table | Entry


@dataclass(frozen=True, slots=True)
class ReportSection:
    title: str
    blocks: list[Block]  # for the formats that are read as pages, which list only the top of a long list
    sheet: Table | None = None  # for the spreadsheet, in full; without it, the blocks go on the first sheet


@dataclass(frozen=True, slots=True)
class ReportDocument:
    title: str
    subtitle: str
    footer: str
    logo: Logo | None
    language: Language
    sections: list[ReportSection]

    @property
    def pages(self) -> list[ReportSection]:
        """The sections of the formats that are read as pages."""
        return [section for section in self.sections if section.blocks]


def text_of(cell: Cell, language: Language) -> str:
    match cell:
        case str():
            return cell
        case Number(value):
            return language.number(value)
        case Share(share):
            return language.percent(share)
        case date():
            return language.day(cell)
    return cell.text
