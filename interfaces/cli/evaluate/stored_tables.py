"""The tables of `ringkas evaluate stored`."""

from interfaces.cli.output import first_few, print_table, say
from interfaces.cli.topic_tables import print_by_topic
from ringkas.evaluation.summaries import MEASURES
from storage.evaluation.lineup import StoredMethod
from storage.evaluation.summaries import SummaryReport
from storage.evaluation.topics import TopicReport

_SECTIONS_SHOWN = 8
_TOPICS_SHOWN = 3


def print_summaries(report: SummaryReport, shared: bool) -> None:
    _print_methods(report.methods, "Summary methods")
    first = int(report.by == "method")  # the group's column would be empty
    for origin in dict.fromkeys(row.references for row in report.scores):
        scored = [row for row in report.scores if row.references == origin]
        print_table(
            (report.by, "method", "articles", "with picks", *MEASURES.values())[first:],
            ((r.group, r.method, r.articles, r.picked_articles, *r.scores.values())[first:] for r in scored),
            f"Against {origin} references",
        )
        _say_coverage(report.methods, scored[0].shared, shared, "--method")
        _say_each(report.left_out[origin])
        if origin == "respondent" and report.studies:
            names = ", ".join(study.name for study in report.studies)
            say(f"These picks come from {names}. `ringkas studies scores NAME` scores one study alone.\n")
    for origin, reasons in report.unscored.items():
        _say_each((f"Nothing could be scored against {origin} references.", *reasons))
    if not report.scores and not report.unscored:
        say("No references to score against. They come from imported files, respondents and publishers.\n")
    if report.traits:
        print_table(
            (report.by, "method", "articles", "words", "compression", "redundancy")[first:],
            (
                (r.group, r.method, r.articles, round(r.words), r.compression, r.redundancy)[first:]
                for r in report.traits
            ),
            "Summaries of whole articles",
        )
        _say_coverage(report.methods, report.traits[0].shared, shared, "--method")
        _say_each(report.left_out["traits"])
    if report.agreement:
        pairs = ((r.method, r.other, r.articles, r.agreement) for r in report.agreement)
        print_table(("method", "other", "articles", "agreement"), pairs, "Sentences chosen by both")
    if len(report.methods) == 1:
        say("To compare with another method, run `ringkas batch --compare --method NAME`.\n")


def print_topics(report: TopicReport, shared: bool) -> None:
    _print_methods(report.models, "Topic models")
    for truth in dict.fromkeys(row.against for row in report.scores):
        scored = [row for row in report.scores if row.against == truth]
        print_table(
            ("model", "articles", "left out", "accuracy", "macro-F1", "accuracy without lainnya"),
            (
                (r.model, (s := r.scores).articles, r.left_out, s.accuracy, s.macro_f1, r.accuracy_of_rest)
                for r in scored
            ),
            f"Against {truth}",
        )
        _say_coverage(report.models, scored[0].shared, shared, "--model")
        for row in scored:
            print_by_topic(row.scores, f"{row.model} against {truth}", row.predicted)
            _say_each(row.notes)
    if not report.scores:
        say("Nothing to score against. Import articles with a `label`, or correct topics on the page.\n")
    if unmapped := [f"{section} ({count:,})" for section, count in report.unmapped_sections]:
        say(f"Sections that name no topic: {first_few(unmapped, _SECTIONS_SHOWN)}.\n")
    _print_drift(report)


def _print_drift(report: TopicReport) -> None:
    truths = list(dict.fromkeys(row.against for row in report.scores))
    rows = []
    for row in report.drift:
        scores = map(row.against.get, truths)
        accuracies = (one and f"{one.accuracy:.3f} of {one.articles:,}" for one in scores)
        largest = sorted(row.shares.items(), key=lambda item: -item[1])[:_TOPICS_SHOWN]
        mix = ", ".join(f"{topic} {share:.0%}" for topic, share in largest)
        rows.append((row.group, row.model, row.articles, row.confidence, *accuracies, mix))
    columns = (report.by, "model", "articles", "confidence", *(f"right by {t}" for t in truths), "commonest")
    first = int(report.by == "method")
    print_table(columns[first:], (row[first:] for row in rows), f"Topics by {report.by}")


def _print_methods(methods: tuple[StoredMethod, ...], title: str) -> None:
    rows = (
        (
            method.id,
            method.name,
            method.model_version,
            ", ".join(f"{key}={value}" for key, value in method.parameters.items() if value is not None)
            or None,
            method.articles,
            "yes" if method.compared else "no",
        )
        for method in methods
    )
    print_table(("id", "name", "model version", "parameters", "articles", "compared"), rows, title)


def _say_each(notes: tuple[str, ...]) -> None:
    if notes:
        say("\n".join(notes) + "\n")


def _say_coverage(methods: tuple[StoredMethod, ...], is_shared: bool, wanted: bool, option: str) -> None:
    compared = [method for method in methods if method.compared]
    if len(compared) == 1:
        return
    if is_shared:
        say(f"On the articles that all {len(compared)} share.\n")
    else:
        why = f"None is shared by all; name fewer with {option}." if wanted else ""
        say(f"Each on its own articles, so the rows are not a fair comparison. {why}".strip() + "\n")
