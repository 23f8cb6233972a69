import re
import sys
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, print_table, say, warn
from ringkas.errors import InputError
from ringkas.messages import counted, duration

if TYPE_CHECKING:
    from workers.context import Context
    from workers.health.problems import Problem
    from workers.health.report import HealthReport


def command(
    check: Annotated[
        bool, typer.Option("--check", help="Exit with 1 if ingestion has stopped or is behind.")
    ] = False,
    metrics: Annotated[bool, typer.Option("--metrics", help="Print Prometheus metrics instead.")] = False,
    dismiss: Annotated[
        list[str] | None,
        typer.Option(metavar="GAP", help="Stop warning of an unfilled gap: its number, or all."),
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show the health of sources, queues and schedules."""
    from workers.context import Context
    from workers.health.report import report

    context = Context.open()
    if dismiss:
        _dismiss(context, dismiss)
    health = report(context)
    if metrics:
        from workers.health.metrics import render_metrics

        sys.stdout.buffer.write(render_metrics(health))
    elif format is Format.JSON:
        print_json(health)
    else:
        _print(health, context.settings.timezone)
    if check and not health.ok:
        raise typer.Exit(1)


def print_problems(problems: Iterable["Problem"], write: Callable[[str], None] = say) -> None:
    for problem in problems:
        label = "BEHIND" if problem.code == "behind" else "STOPPED" if problem.stopped else "Warning"
        write(f"{label:<7}  {problem.message}\n         {problem.remedy}")


def _dismiss(context: "Context", names: list[str]) -> None:
    from workers.actions.backfilling import dismiss_gaps

    if wrong := [name for name in names if name != "all" and not re.fullmatch("[0-9]{1,18}", name)]:
        raise InputError(f"--dismiss takes a gap's number or `all`, not {wrong[0]!r}")
    count = dismiss_gaps(context, () if "all" in names else [*map(int, names)])
    if not count:
        raise InputError("there is no such unfilled gap; `ringkas status` lists them")
    warn(f"Dismissed {counted(count, 'gap')}.")


def _print(health: "HealthReport", zone: str) -> None:
    from storage.filters import time_zone

    def ago(time: datetime | None) -> str:
        return f"{duration((datetime.now(UTC) - time).total_seconds())} ago" if time else "never"

    def at(time: datetime | None) -> str | None:
        return f"{time.astimezone(time_zone(zone)):%Y-%m-%d %H:%M}" if time else None

    say(f"{counted(health.articles)} in {health.database}")
    if delay := health.delay:
        times = duration(delay.median_seconds), duration(delay.p95_seconds)
        say("From publication to summary: {} (median), {} (95th percentile)".format(*times))
    say()
    print_problems(health.problems)
    say("" if health.problems else "No problems.\n")
    tables: dict[str, tuple[list[str], list[tuple[object, ...]]]] = {
        "Sources": (
            ["Source", "State", "Feeds", "Failing", "Polled", "Last article"],
            [
                (s.name, s.state, s.feeds, s.failing_feeds, ago(s.polled_at), ago(s.last_article_at))
                for s in health.sources
            ],
        ),
        "Gaps": (
            ["Gap", "Source", "From", "To", "State", "Feed", "Why"],
            [(g.id, g.source, at(g.since), at(g.until), g.state, g.feed, g.reason) for g in health.gaps],
        ),
        "Backfills": (
            ["Backfill", "Source", "From", "To", "State", "Done", "Found", "Problem"],
            [
                (b.id, b.source, b.since, b.until, b.state, b.done, b.found, next(iter(b.problems), None))
                for b in health.backfills
            ],
        ),
        "Backlog": (
            ["Work", "Due", "Oldest"],
            [(b.kind, b.waiting, duration(b.oldest_seconds)) for b in health.backlog if b.waiting],
        ),
        "Failures": (
            ["Work", "Cause", "Retrying", "Parked", "For example"],
            [(f.kind, f.cause, f.retrying, f.parked, f.example) for f in health.failures],
        ),
        "Schedules": (
            ["Schedule", "Job", "Next", "Last run"],
            [(s.name, s.job, at(s.next_at), s.last_run and s.last_run.state) for s in health.schedules],
        ),
        "Runs": (
            ["Run", "Job", "Schedule", "Started", "State", "Done", "Of", "Outcome"],
            [
                (r.id, r.job, r.schedule, at(r.started_at), r.state, r.done, r.total, r.outcome)
                for r in health.runs
            ],
        ),
    }
    for title, (columns, rows) in tables.items():
        if rows:
            print_table(columns, rows, title)
