"""What the chart of `ringkas evaluate stored` shows: a title, and bars by method."""

from ringkas.errors import InputError
from ringkas.evaluation.summaries import MEASURES
from storage.evaluation.summaries import SummaryReport
from storage.evaluation.topics import TopicReport

Bars = dict[str, dict[str, float]]


def summary_bars(report: SummaryReport) -> tuple[str, Bars]:
    """The first kind of reference: every measure, or one of them for each group."""
    if report.scores:
        title = f"Summaries against {report.scores[0].references} references"
        rows = [
            (row.group, row.method, {MEASURES[key]: value for key, value in row.scores.items()})
            for row in report.scores
            if row.references == report.scores[0].references
        ]
        headline = MEASURES["rouge_1"]
    else:
        title, headline = "Summaries", "Compression"
        rows = [
            (r.group, r.method, {headline: r.compression, "Redundancy": r.redundancy}) for r in report.traits
        ]
    if not rows:
        raise InputError("there is nothing to chart: these are teasers, with no references")
    bars: Bars = {}
    for group, method, values in rows:
        shown = values if group is None else {group: values[headline]}
        bars.setdefault(method, {}).update({key: value for key, value in shown.items() if value is not None})
    return title if report.by == "method" else f"{title}: {headline} by {report.by}", bars


def topic_bars(report: TopicReport) -> tuple[str, Bars]:
    if not report.scores:
        raise InputError("there is nothing to chart: no label or section says what these topics should be")
    bars: Bars = {}
    for row in report.drift:
        for truth, scores in row.against.items():
            bars.setdefault(f"{row.model}, against {truth}", {})[row.group or "all"] = scores.accuracy
    return f"Accuracy of topics by {report.by}", bars
