"""From a table's row to an article."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime, time, tzinfo
from typing import Literal

from ringkas.errors import InputError
from ringkas.text.document import preprocess
from workers.files.article_headers import ArticleSchema
from workers.files.cells import is_export
from workers.files.limits import check_analysable, short_name, storable_text
from workers.files.records import Record, Row
from workers.files.values import as_line, as_link, as_list, as_moment, as_text, is_prose, without_markup

_CLOCK = re.compile(r"(?:pukul )?\d\d?[:.]\d\d\b(?![./-]\d{4})", re.IGNORECASE)
_FOOTER = re.compile(
    r"(?:(?:grand )?total|jumlah|sumber|catatan|source|notes?) ?(?::.*|[\d.,]*)", re.IGNORECASE
)
_INDEX = re.compile(r"[0-9]{1,9}")
_LETTER = re.compile(r"[^\W\d]")
_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#ERROR!"}


def to_record(row: Row, zone: tzinfo) -> Record:
    """Raises InputError for a row that is no article."""
    cells, exported = row.fields, is_export(row.extra)
    line: Callable[[object], str | None] = _as_it_stands if exported else as_line
    title = line(cells.get("title"))
    sentences = _sentences(cells)
    body = _body(cells, sentences, exported)
    text = body or without_markup(as_text(cells.get("teaser")) or "") or title
    if not text:
        raise InputError("the row has no text and no title")
    check_analysable(sentences or text, title)
    if title and not exported and _FOOTER.fullmatch(title) and not (body and _LETTER.search(body)):
        raise InputError(f"{title[:40]!r} is a total or a note, not an article")
    url, source = as_link(cells.get("url")), line(cells.get("source"))
    if not url and not exported and (url := as_link(source)):
        source = None

    def name(field: str) -> str | None:
        return short_name(line(cells.get(field)), f"the {field}")

    return Record(
        row.file,
        row.row,
        title,
        text,
        url=url,
        source=short_name(source, "the source"),
        published_at=_published(cells, zone),
        modified_at=as_moment(cells.get("modified_at"), zone),
        section=name("section"),
        region=name("region"),
        author=line(cells.get("author")),
        tags=tuple(filter(None, map(line, _tags(cells.get("tags"))))),
        content=_content(cells.get("content"), body),
        label=name("label"),
        tone=as_line(cells.get("tone")),
        subject=as_line(cells.get("subject")),
        references=_references(cells, _as_it_stands if exported else as_text),
        sentences=sentences,
        picks=_picks(cells.get("extractive"), sentences or text, title),
        extra=row.extra,
        exported=exported,
        exported_id=_as_id(row.extra.get("id")) if exported else None,
        cells=row.cells,
    )


def check_text_column(row: Row, schema: ArticleSchema) -> None:
    """Refuse to import bare headlines while their texts stand in a column with an unknown header."""
    if "text" in row.fields or "sentences" in row.fields or schema.mapping.get("text") == "":
        return
    for header, cell in row.extra.items():
        if is_prose(cell) or (isinstance(cell, str) and " " in cell and cell.endswith(".")):
            raise InputError(
                f"no header names the text, and column {header[:40]!r} seems to hold it; "
                f"say so with --map text={header[:40]!r}, or read only the headlines with --map text="
            )


def _as_id(cell: object) -> int | None:
    return int(text) if (text := as_text(cell)) and _INDEX.fullmatch(text) else None


def _as_it_stands(cell: object) -> str | None:
    return (cell or None) if isinstance(cell, str) else as_text(cell)


def _sentences(cells: Mapping[str, object]) -> tuple[str, ...] | None:
    listed = as_list(cells.get("sentences"))
    # Empty ones stay, since `extractive` counts them.
    return tuple(s if isinstance(s, str) else as_text(s, " ") or "" for s in listed) if listed else None


def _body(cells: Mapping[str, object], sentences: tuple[str, ...] | None, exported: bool) -> str | None:
    cell = cells.get("text", cells.get("sentences"))
    if isinstance(cell, str) and exported:
        return cell
    if sentences:
        return storable_text(" ".join(sentences).strip())
    text = as_text(cell, "\n\n")
    if text in _SPREADSHEET_ERRORS:
        raise InputError(f"the text is the spreadsheet error {text}")
    if isinstance(cell, bool) or (cell and not text and isinstance(cell, dict | list)):
        raise InputError("the text is neither a string nor a list of paragraphs")
    return text and without_markup(storable_text(text))


def _content(cell: object, body: str | None) -> Literal["full", "teaser"]:
    stated = as_text(cell, "\n\n")
    if stated not in (None, body) and str(stated).lower() not in ("full", "teaser"):
        raise InputError("'text' and 'content' could each be the text; choose with --map text=HEADER")
    return "teaser" if not body or str(stated).lower() == "teaser" else "full"


def _published(cells: Mapping[str, object], zone: tzinfo) -> datetime | None:
    """The date, with the time of day if that has a column of its own."""
    day = as_moment(cells.get("published_at"), zone)
    clock = as_text(cells.get("time"))
    if not clock or (day and day.time() != time.min):
        return day
    if _CLOCK.match(clock):
        return day and as_moment(f"{day:%d/%m/%Y} {clock}", day.tzinfo or zone)
    return as_moment(cells["time"], zone) if day is None else day


def _tags(cell: object) -> list[object]:
    listed = as_list(cell)
    return [*re.split(r"[,;|\n]", as_text(cell) or "")] if listed is None else listed


def _references(cells: Mapping[str, object], read: Callable[[object], str | None]) -> tuple[str, ...]:
    """`references` lists summaries, whereas a list under `summary` is the sentences of one."""
    listed = as_list(cells.get("references"))
    summary = cells.get("summary")
    given = [
        *([cells.get("references")] if listed is None else listed),
        as_text(as_list(summary) or summary, " "),
    ]
    return tuple(filter(None, map(read, given)))


def _picks(cell: object, text: str | tuple[str, ...], title: str | None) -> tuple[tuple[int, ...], ...]:
    if as_text(cell) is None:
        return ()
    count = len(preprocess(text, title).sentences) if isinstance(text, str) else len(text)
    listed = as_list(cell) or [cell]
    groups = [group for group in listed if isinstance(group, list)]
    picks = []
    for group in groups if len(groups) == len(listed) else [listed]:
        indices = [int(index) for index in map(as_text, group) if index and _INDEX.fullmatch(index)]
        if len(indices) < len(group):
            raise InputError("'extractive' must list positions of the row's sentences from 0, as [[0, 2]]")
        if indices and max(indices) >= count:
            raise InputError(
                f"'extractive' has {max(indices)}, and the text {count} sentences; they count from 0"
            )
        picks.append(tuple(indices))
    return tuple(picks)
