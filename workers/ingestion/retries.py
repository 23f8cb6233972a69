"""The retry policy for failed requests: retry soon, park and retry rarely, or give up."""

from datetime import timedelta

from scraper.failures import FetchError
from storage.database.connection import now
from storage.queue.jobs import Job, JobFailure

PARK_AFTER = 5
_LONGEST_WAIT = 3600
_GIVE_UP_AFTER = 80  # three days of hourly tries
_PATIENT_TRIES = 12  # five hours
_LONGEST_RETRY_AFTER = 86_400
# A portal under maintenance, or a worker that awaits its restart, can fail in these ways for hours.
_DOUBTFUL = {"gone", "redirects", "not_an_article", "incomplete", "http_error", "source_removed"}
_SECOND_CHANCES = (600, 3600, 6 * 3600, 24 * 3600)


def backoff(failures: int, first: float) -> float:
    """Seconds to wait after a failure that had `failures` before it."""
    return min(first * 3.0 ** min(failures, 20), _LONGEST_WAIT)


def page_failure(error: FetchError, job: Job, first: float, took: float) -> JobFailure:
    # Restart the count, so that retries during an outage do not use up `_SECOND_CHANCES`.
    anew = error.cause in _DOUBTFUL and job.cause not in _DOUBTFUL
    failures = 0 if anew else job.failures
    wait: float | None = None
    if error.transient and failures < _GIVE_UP_AFTER:
        wait = max(backoff(failures, first), took)  # a page that hangs gets at most half of the site's time
    elif error.cause in _DOUBTFUL and failures < len(_SECOND_CHANCES):
        wait = _SECOND_CHANCES[failures]
    due_at = None if wait is None else now() + timedelta(seconds=wait)
    parked = not error.transient or failures + 1 >= PARK_AFTER
    return JobFailure(error.cause, str(error), due_at, parked, first=anew)


def feed_failure(error: FetchError, failures: int, first: float, took: float, longest: float) -> JobFailure:
    """A feed is never parked."""
    wait = min(max(backoff(failures, first), took), longest) if error.transient else longest
    return JobFailure(error.cause, str(error), now() + timedelta(seconds=wait), parked=False)


def crawl_failure(error: FetchError, failures: int, first: float, patient: bool) -> JobFailure:
    """`parked` means that the page is to be skipped."""
    tries = _PATIENT_TRIES if patient and error.transient else PARK_AFTER
    again = (error.transient or error.cause == "incomplete") and failures + 1 < tries
    due_at = now() + timedelta(seconds=backoff(failures, first)) if again else None
    return JobFailure(error.cause, str(error), due_at, parked=not again)


def site_rest(error: FetchError, failures: int, first: float) -> float:
    """How long the whole site asked to be left alone."""
    if error.retry_after is not None:
        return min(error.retry_after, _LONGEST_RETRY_AFTER)
    return min(backoff(failures, first), 300) if error.cause == "rate_limited" else 0
