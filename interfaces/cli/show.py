from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from interfaces.cli.output import Format, FormatOption, print_json, print_table, say
from interfaces.cli.search import describe

if TYPE_CHECKING:
    from ringkas.text.differences import Edit
    from storage.results.base import StoredResult
    from storage.search.details import Details


def command(
    article_id: Annotated[int, typer.Argument(metavar="ID", help="As `search` and `export` give it.")],
    format: FormatOption = Format.TEXT,
) -> None:
    """Show one article with all its results."""
    from workers.actions.articles import show_article
    from workers.context import Context

    article = show_article(Context.open(), article_id)
    if format is Format.JSON:
        print_json(article)
        return
    _print_heading(article)
    _print_results(article)
    _print_names(article)
    _print_text(article)
    _print_versions(article)


def _print_heading(article: "Details") -> None:
    say(f"[{article.id}] {article.title or '(no title)'}")
    say(describe(article))
    facts = {
        "Link": article.url,
        "Author": article.author,
        "Section": article.section,
        "Tags": ", ".join(article.tags),
        "Story": article.story_id,
    }
    for name, value in facts.items():
        if value:
            say(f"{name}: {value}")
    say()


def _print_results(article: "Details") -> None:
    if not article.analysed_at:
        say("Not analysed yet. `ringkas status` shows what is waiting or has failed.\n")
    for summary in article.summaries:
        say(f"Summary by {_origin(summary)}")
        rows = [(s.position, s.rank, s.relevance, s.redundancy, s.score, s.text) for s in summary.sentences]
        print_table(("no.", "rank", "relevance", "redundancy", "score", "sentence"), rows)
    for found in article.classifications:
        likeliest = sorted(found.probabilities.items(), key=lambda item: -item[1])[:3]
        replaced = f", overridden by the label {article.label}" if found.current and article.label else ""
        say(f"Topic by {_origin(found)}{replaced}")
        say("  " + ", ".join(f"{topic} {probability:.2f}" for topic, probability in likeliest))
        say(f"  deciding words: {', '.join(found.evidence) or 'none'}\n")
    for tone in article.tones:
        replaced = f", corrected to {article.tone_label}" if tone.current and article.tone_label else ""
        say(f"Tone by {_origin(tone)}{replaced}")
        say("  " + ", ".join(f"{name} {probability:.2f}" for name, probability in tone.probabilities.items()))
        say(f"  deciding sentence: {tone.evidence or 'none'}\n")
    for reference in article.references:
        say(f"Reference ({' '.join(filter(None, (reference.origin, reference.author)))})")
        picks = f"sentences {', '.join(map(str, reference.picks))}" if reference.picks else None
        say("  " + "\n  ".join(filter(None, (picks, reference.text))) + "\n")


def _print_names(article: "Details") -> None:
    if article.entities:
        say(f"Names (version {article.entities_version})")
        rows = [
            (
                one.id,
                one.name,
                one.kind,
                one.region_name,
                "about" if one.about else "mentioned",
                one.mentions,
                one.confidence,
            )
            for one in article.entities
        ]
        print_table(("id", "name", "kind", "region", "as", "mentions", "confidence"), rows)
    if article.quotes:
        say(f"Quotations (version {article.quotes_version})")
        for quote in article.quotes:
            speaker = ", ".join(filter(None, (quote.speaker or "(speaker unknown)", quote.role)))
            say(f"  {speaker}: " + (f"“{quote.text}”" if quote.direct else quote.text))
        say()


def _origin(result: "StoredResult") -> str:
    settings = [f"{name} {value}" for name, value in result.parameters.items() if value is not None]
    facts = ", ".join([*settings, f"version {result.model_version}"])
    return f"{result.method} ({facts})" + (", current" if result.current else "")


def _print_text(article: "Details") -> None:
    say("Teaser (the article itself is not stored)" if article.content == "teaser" else "Text")
    if not article.sentences:
        say(article.text)
    for _, paragraph in groupby(article.sentences, lambda sentence: sentence.paragraph):
        say("  " + " ".join(f"({sentence.position}) {sentence.text}" for sentence in paragraph))


def _print_versions(article: "Details") -> None:
    for version in article.versions:
        say(f"\nCorrected on {version.replaced_at:%Y-%m-%d %H:%M}, with [-removed-] and {{+added+}} words")
        if version.title_changes:
            say(f"  Title: {_marked(version.title_changes)}")
        for passage in version.text_changes:
            say(f"  {_marked(passage)}")


def _marked(edits: "tuple[Edit, ...]") -> str:
    marks = {"kept": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
    return " ".join(marks[edit.kind].format(" ".join(edit.text.split())) for edit in edits)
