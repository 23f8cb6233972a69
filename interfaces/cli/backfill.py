import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.inputs import FOR_THE_WORKERS, LocalOption
from interfaces.cli.output import Format, FormatOption, first_few, print_json, print_table, say, warn
from ringkas.errors import InputError
from ringkas.messages import counted, duration

if TYPE_CHECKING:
    from workers.backfill.progress import BackfillProgress, DayCount
    from workers.context import Context

_LINE_SECONDS = 30  # between two lines of progress in a log
_SAMPLE = 10  # articles that must be done before their speed is trusted


def command(
    source: Annotated[str | None, typer.Argument(help="A source in the settings.")] = None,
    since: Annotated[str | None, typer.Option(metavar="DAY", help="The first day, as 2026-08-01.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DAY", help="The last day. Default: today.")] = None,
    local: LocalOption = False,
    wait: Annotated[bool, typer.Option(help="Stay until it is done, or leave it to the pipeline.")] = True,
    cancel: Annotated[int | None, typer.Option(metavar="ID", help="Stop that backfill instead.")] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Collect and analyse a past period from a source's index pages and sitemaps.

    The same command resumes a backfill that was interrupted. It exits with 1 if a day could not be reached.
    """
    from dataclasses import asdict

    from workers.actions.backfilling import cancel_backfill, count_days, start_backfill
    from workers.context import Context
    from workers.display.logs import set_up_logging

    context = Context.open()
    set_up_logging(context.settings, quiet=True)
    if cancel is not None:
        progress = cancel_backfill(context, cancel)
    elif source and since:
        progress = start_backfill(context, source, _day(since), _day(until) if until else None)
        if wait:
            progress = _wait(context, progress, here=local or not context.settings.broker_url)
    else:
        raise InputError("name a source and a first day: ringkas backfill antara --since 2026-08-01")
    days = count_days(context, progress.id, context.settings.timezone)
    if format is Format.JSON:
        print_json(asdict(progress) | {"days": days})
    else:
        _print(progress, days)
    if wait and cancel is None and progress.state != "done":
        raise typer.Exit(130 if progress.running else 1)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"{text!r} is not a day; write it as 2026-08-01") from None


def _wait(context: "Context", start: "BackfillProgress", *, here: bool) -> "BackfillProgress":
    from workers.backfill.waiting import wait_for_backfill

    where = "" if here else FOR_THE_WORKERS
    warn(f"Backfill {start.id}: {start.source}, {start.since} to {start.until}{where}")
    delay, first_done = context.sources[start.source].delay_seconds, None

    def describe(progress: "BackfillProgress") -> str:
        nonlocal first_done
        if progress.state == "listing":
            line = f"{progress.listed:.0%} of the archive read, {counted(progress.found)} found"
        else:
            line = f"{progress.done:,} of {counted(progress.found)} done"
            first_done = first_done or (progress.done, time.monotonic())
        left = progress.found / (progress.listed or 1) - progress.done
        if first_done and progress.done - first_done[0] >= _SAMPLE:
            each = (time.monotonic() - first_done[1]) / (progress.done - first_done[0])
            return f"{line}; about {duration(left * each)} left"
        return f"{line}; at least {duration(left * delay)} left" if left * delay else line

    with _progress_line() as show:
        return wait_for_backfill(context, start.id, lambda one: show(one.state, describe(one)), here=here)


@contextmanager
def _progress_line() -> Iterator[Callable[[str, str], None]]:
    """On a terminal, one line that changes. Elsewhere, a line for each phase and then now and again."""
    if sys.stderr.isatty():
        from rich.console import Console

        with Console(stderr=True).status("Starting") as status:
            yield lambda phase, line: status.update(line)
        return
    shown_phase, shown_at = "listing", time.monotonic()

    def show(phase: str, line: str) -> None:
        nonlocal shown_phase, shown_at
        if phase != shown_phase or time.monotonic() - shown_at > _LINE_SECONDS:
            warn(line)
            shown_phase, shown_at = phase, time.monotonic()

    yield show


def _print(progress: "BackfillProgress", days: Sequence["DayCount"]) -> None:
    if progress.running:
        say(
            f"Backfill {progress.id} is unfinished: {progress.done:,} of {counted(progress.found)} so far. "
            "The same command, `ringkas run` or the workers go on with it."
        )
        return
    rows = [(one.day or "Other days", one.found, one.whole, one.teasers, one.pruned) for one in days]
    print_table(["Day", "Found", "Whole", "Teaser only", "Pruned"], rows)
    say(f"Backfill {progress.id} {progress.state}: {counted(sum(one.found for one in days))} found.")
    if (empty := [str(one.day) for one in days if not one.found]) and progress.state != "cancelled":
        say(f"Nothing was found for {counted(len(empty), 'day')}: {first_few(empty)}.")
    if any(one.teasers for one in days):
        say("Videos and galleries stay teasers; `ringkas retry --list` shows the pages that failed.")
    for problem in progress.problems:
        warn(f"Warning: {problem}.")
