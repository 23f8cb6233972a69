import sys
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.filters import in_zone, with_filters
from interfaces.cli.no_matches import explain_no_matches, warn_of_pending_names, warn_of_unknown_values
from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn
from ringkas.errors import InputError
from ringkas.topics.options import OTHER
from storage.filters import Filters
from workers.display.controls import printable

if TYPE_CHECKING:
    from storage.search.counts import Counts
    from storage.search.highlights import Marks
    from storage.search.hits import Hit, SearchPage
    from storage.search.shown import Heading


class Order(StrEnum):
    TIME = "time"
    RELEVANCE = "relevance"


class CountBy(StrEnum):
    DAY = "day"
    TOPIC = "topic"
    SOURCE = "source"
    TONE = "tone"
    ENTITY = "entity"
    SPEAKER = "speaker"
    PROVINCE = "province"
    REGENCY = "regency"


@with_filters
def command(
    filters: Filters,
    words: Annotated[list[str] | None, typer.Argument(help="Default: the latest articles.")] = None,
    order: Annotated[Order, typer.Option(case_sensitive=False, help="Which come first.")] = Order.TIME,
    limit: Annotated[int, typer.Option("--limit", "-n", help="Hits on a page.")] = 20,
    cursor: Annotated[str | None, typer.Option(help="Go on from where a page ended.")] = None,
    fold: Annotated[bool, typer.Option("--fold", help="One hit for each story.")] = False,
    count: Annotated[bool, typer.Option("--count", help="Print only how many match.")] = False,
    count_by: Annotated[CountBy | None, typer.Option(case_sensitive=False, help="Print counts.")] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Find stored articles, newest first.

    \b
    ringkas search kenaikan harga          also finds "menaikkan harga"
    ringkas search '"harga BBM" OR solar'  a phrase, or a word
    ringkas search banjir NOT Jakarta      or, in quotes, 'banjir -Jakarta'
    ringkas search 'title:Pertamina -topic:olahraga'
    ringkas search Bali --since 7d --count-by day
    """
    from storage.search.counts import NAME_GROUPS
    from storage.search.resolving import uses_names
    from workers.actions.searching import count_groups, count_matches, search_articles
    from workers.context import Context

    if words and filters.query:  # as when -quran is read as `-q uran`
        raise InputError("give words or --query, not both; to exclude a word, write NOT before it")
    context = Context.open()
    filters = replace(in_zone(filters, context.settings), query=filters.query or " ".join(words or ()))
    if uses_names(filters) or (count_by and count_by.value in NAME_GROUPS):
        warn_of_pending_names(context)
    if count_by:
        _print_counts(count_groups(context, filters, count_by.value, exact=True), format)
    elif count:  # a bare number is JSON too
        say(str(count_matches(context, filters, exact=True).total))
    else:
        page = search_articles(context, filters, order=order.value, limit=limit, cursor=cursor, fold=fold)
        _print_page(page, format)
        if not page.hits:
            explain_no_matches(context, filters)
            return
    warn_of_unknown_values(context, filters)


def describe(article: "Heading") -> str:
    """One line: when, where from, on what, in what tone, and whether it is only a teaser."""
    teaser = f"TEASER ONLY ({article.teaser_reason})" if article.teaser_reason else "TEASER ONLY"
    parts = (
        f"{article.dated_at:%Y-%m-%d %H:%M %Z}" + ("" if article.published_at else " (stored)"),
        "/".join(filter(None, (article.source, article.region))),
        _topic(article),
        f"{article.tone_label} (corrected)" if article.tone_label else article.tone,
        teaser if article.content == "teaser" else None,
    )
    return " · ".join(filter(None, parts))


def _topic(article: "Heading") -> str | None:
    if article.label:
        return f"{article.label} (label)"
    if article.topic in (None, OTHER):
        return article.topic
    second = f", also {article.second_topic}" if article.second_topic else ""
    return f"{article.topic} {article.confidence:.2f}{second}"


def _print_page(page: "SearchPage", format: Format) -> None:
    if format is Format.JSON:
        print_json(page.hits)
    else:
        for hit in page.hits:
            _print_hit(hit)
    sys.stdout.flush()
    if page.window:
        warn(f"Matches are ranked {page.window:,} at a time, the newest first. --until reaches older ones.")
    if page.next:
        warn(f"There are more: add --cursor {page.next}")


def _print_hit(hit: "Hit") -> None:
    _print_marked(f"[{hit.id}] ", hit.title or "(no title)", hit.title_marks)
    others = f" · {hit.others:,} more in story {hit.story_id}" if hit.others else ""
    _print_marked("    ", describe(hit) + others)
    _print_marked("    ", hit.summary, hit.summary_marks)
    if hit.excerpt:
        _print_marked("    > ", hit.excerpt, hit.excerpt_marks)
    if hit.url:
        _print_marked("    ", hit.url)
    say()


def _print_marked(opening: str, text: str, marks: "Marks" = ()) -> None:
    """On one line, so that no text can pose as another hit. Typer drops the styles outside a terminal."""
    from storage.search.highlights import segments

    pieces = ((printable(piece.replace("\n", " ")), marked) for piece, marked in segments(text, marks))
    styled = (typer.style(piece, bold=True, underline=True) if marked else piece for piece, marked in pieces)
    typer.echo(opening + "".join(styled))


def _print_counts(counts: "Counts", format: Format) -> None:
    if format is Format.JSON:
        print_json([{counts.by: value, "count": size} for value, size in counts.groups.items()])
    else:
        print_table((counts.by, "articles"), [*counts.groups.items(), ("total", counts.total)])
