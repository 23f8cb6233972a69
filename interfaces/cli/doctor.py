from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, say
from ringkas.errors import InputError

if TYPE_CHECKING:
    from workers.health.checks import Check


def command(
    names: Annotated[list[str] | None, typer.Argument(metavar="[SOURCE]...", help="Default: all.")] = None,
    sources: Annotated[bool, typer.Option(help="Whether to contact the sources.")] = True,
    format: FormatOption = Format.TEXT,
) -> None:
    """Check the database, the broker and each source.

    Shows what is extracted from one article of each. Exits with 1 if a check fails.
    """
    from workers.health.checks import check_services, check_sources
    from workers.ingestion.sources import build_sources
    from workers.settings.loading import load_settings

    settings = load_settings()
    followed = build_sources(settings)
    if unknown := set(names or ()) - followed.keys():
        raise InputError(f"there is no source {min(unknown)!r}; `ringkas sources` lists them")
    chosen = [followed[name] for name in names or followed] if sources else []
    checks = []
    for check in chain(check_services(settings), check_sources(settings, chosen)):
        checks.append(check)
        if format is Format.TEXT:
            _print(check)
    if format is Format.JSON:
        print_json(checks)
    if not all(check.ok for check in checks):
        raise typer.Exit(1)


def _print(check: "Check") -> None:
    say(f"{'ok' if check.ok else 'FAILED':<7} {check.subject}: {check.finding}")
    if article := check.article:
        paragraphs = article.text.split("\n\n")
        facts = {
            "title": article.title,
            "time": article.published_at and article.published_at.isoformat(),
            "author": article.author,
            "section": article.section,
            "tags": ", ".join(article.tags),
            "length": f"{len(article.text.split())} words in {len(paragraphs)} paragraphs",
            "begins": paragraphs[0][:200],
            "ends": paragraphs[-1][-200:],
        }
        for name, value in facts.items():
            say(f"          {name:<8} {value or '-'}")
