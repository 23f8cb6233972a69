"""The status report in Prometheus's text format."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from workers.health.report import HealthReport


def render_metrics(report: HealthReport) -> bytes:
    """Every metric is a gauge read from SQL, so scraping one process covers all workers."""
    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, labels: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        metric = Gauge(f"ringkas_{name}", meaning, labels, registry=registry)
        for *values, number in rows:
            if isinstance(number, datetime | int | float):
                sample = metric.labels(*values) if labels else metric
                sample.set(number.timestamp() if isinstance(number, datetime) else number)

    sources, backlog, failures = report.sources, report.backlog, report.failures
    last_runs = [(one.name, one.last_run) for one in report.schedules if one.last_run]
    delay = [("50", report.delay.median_seconds), ("95", report.delay.p95_seconds)] if report.delay else []
    gaps = Counter((gap.source, gap.state) for gap in report.gaps)
    gauge("ok", "0 when ingestion has stopped, as `status --check` judges it", [], [[report.ok]])
    gauge("articles", "Articles stored", [], [[report.articles]])
    gauge(
        "problem",
        "1 for each problem",
        ["code", "source"],
        ((p.code, p.source or "", 1) for p in report.problems),
    )
    gauge(
        "source_ok",
        "1 when a source has no problem",
        ["source"],
        ((s.name, s.state == "ok") for s in sources),
    )
    gauge(
        "source_failing_feeds",
        "Feeds whose last poll failed",
        ["source"],
        ((s.name, s.failing_feeds) for s in sources),
    )
    gauge(
        "source_polled_timestamp_seconds",
        "The last good poll",
        ["source"],
        ((s.name, s.polled_at) for s in sources),
    )
    gauge(
        "source_article_timestamp_seconds",
        "The last new article",
        ["source"],
        ((s.name, s.last_article_at) for s in sources),
    )
    gauge("backlog", "Jobs that are due", ["kind"], ((b.kind, b.waiting) for b in backlog))
    gauge(
        "backlog_age_seconds",
        "How long the oldest has been due",
        ["kind"],
        ((b.kind, b.oldest_seconds) for b in backlog),
    )
    gauge(
        "retrying",
        "Jobs that failed and will be retried",
        ["kind", "cause"],
        ((f.kind, f.cause, f.retrying) for f in failures),
    )
    gauge(
        "parked", "Jobs that are parked", ["kind", "cause"], ((f.kind, f.cause, f.parked) for f in failures)
    )
    gauge("delay_seconds", "From publication to summary", ["percentile"], delay)
    gauge(
        "gaps",
        "Gaps in feeds that are being filled, or could not be",
        ["source", "state"],
        ((s.name, state, gaps[s.name, state]) for s in sources for state in ("filling", "unfilled")),
    )
    gauge(
        "schedule_failed",
        "1 when its last run failed",
        ["schedule"],
        ((name, run.state == "failed") for name, run in last_runs),
    )
    gauge(
        "schedule_finished_timestamp_seconds",
        "When its last run ended",
        ["schedule"],
        ((name, run.finished_at) for name, run in last_runs),
    )
    return generate_latest(registry)
