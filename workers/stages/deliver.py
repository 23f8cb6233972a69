"""Deliver: send an alert or a digest to a destination."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import Connection

from scraper.http.proxy import Proxy
from storage.database.connection import now
from storage.queue import claims, jobs, sites
from storage.queue.claims import Claim
from storage.queue.jobs import Job, JobFailure
from storage.watchlists import outbox
from storage.watchlists.outbox import Delivery
from workers.context import Context
from workers.display.logs import event
from workers.ingestion.retries import PARK_AFTER, backoff
from workers.settings.root import Settings
from workers.watchlists.channels import DeliveryError, Envelope, send
from workers.watchlists.definitions import all_definitions, language_of
from workers.watchlists.limits import destination_named, limits_of
from workers.watchlists.messages import Notification, notification_of

BUNDLE = 1
_FIRST_WAIT = 5
_LONGEST_WAIT = 600
_LONGEST_RETRY_AFTER = 6 * 3600
_GIVE_UP_AFTER = 435  # three days of tries
_LONGEST_IN_LINE = timedelta(hours=1)  # after this, a message no longer waits for a failing earlier one


def work(context: Context, claim: Claim) -> None:
    (job,) = claim.jobs
    with context.database.write() as connection:
        delivery = _take_up(connection, context.settings, claim)
        if delivery is None:
            return
        message = _message_of(connection, context.settings, delivery)
    remark = failure = None
    try:
        remark = _send(context.settings, delivery, message)
    except DeliveryError as error:
        failure = error

    pause = limits_of(context.settings, delivery.destination).pause
    rest = max(pause, _asked_to_wait(failure))
    with context.database.write() as connection:
        if failure is None:
            outbox.mark_sent(connection, delivery.id, remark)
        sites.leave(connection, claim.site, rest=rest, delay=pause, polled=False)
        if failure is None:
            jobs.finish(connection, [job])
        elif claims.still_held(connection, claim):
            jobs.fail(connection, job, _job_failure(failure, job.failures))

    facts = {"delivery": delivery.id, "destination": delivery.destination}
    if failure:
        outcome = "parked" if failure.final else "failed"
        event(f"deliver {outcome}", logging.WARNING, **facts, cause=failure.cause, detail=str(failure))
    elif remark:
        event("delivered in part", logging.WARNING, **facts, detail=remark)
    else:
        event("delivered", logging.INFO, **facts, subject=delivery.subject)


def give_up(connection: Connection, parked: Sequence[Job]) -> None:
    """The message waits for `ringkas retry`. Later alerts must not join it."""
    for job in parked:
        outbox.seal(connection, job.subject)


def _take_up(connection: Connection, settings: Settings, claim: Claim) -> Delivery | None:
    """Seal and return the message if it is to be sent now. Otherwise finish or postpone its job."""
    (job,) = claim.jobs
    delivery = outbox.load(connection, job.subject)
    if delivery is None or delivery.sent_at:
        jobs.finish(connection, [job])
        return None
    # Messages leave in order. In an outage only the first is tried, while those behind it gather alerts.
    latest = delivery.created_at + _LONGEST_IN_LINE
    if not job.failures and now() < latest and (ahead := outbox.due_ahead_of(connection, job, delivery)):
        if claims.still_held(connection, claim):
            jobs.repeat(connection, job, min(ahead + timedelta(milliseconds=1), latest))
        return None
    # Delay the destination and not the job, since `ringkas run --once` waits only for delayed sites.
    if (wait := _time_to_gather(connection, settings, delivery)) > 0:
        pause = limits_of(settings, delivery.destination).pause
        sites.leave(connection, claim.site, rest=wait, delay=pause, polled=False)
        claims.release(connection, [claim.holder])
        return None
    outbox.seal(connection, delivery.id)
    return outbox.load(connection, delivery.id)


def _time_to_gather(connection: Connection, settings: Settings, delivery: Delivery) -> float:
    """Seconds to wait for more alerts. The first is sent at once, and those soon after it together."""
    destination = destination_named(settings, delivery.destination)
    has_room = 0 < delivery.alerts < limits_of(settings, delivery.destination).alerts
    if destination is None or delivery.sealed_at or not has_room:
        return 0
    previous = outbox.last_sealed(connection, delivery.destination, delivery.watchlist)
    return destination.gather_seconds - abs((now() - previous).total_seconds()) if previous else 0


def _message_of(connection: Connection, settings: Settings, delivery: Delivery) -> Notification:
    if delivery.watchlist is None:
        return Notification(**delivery.content)
    watchlists = {one.name: one for one in all_definitions(connection, settings)}
    language = language_of(settings, watchlists.get(delivery.watchlist))
    return notification_of(delivery.watchlist, delivery.content, language)


def _send(settings: Settings, delivery: Delivery, message: Notification) -> str | None:
    destination = destination_named(settings, delivery.destination)
    if destination is None:
        raise DeliveryError(
            "destination_removed", "the settings have no destination {name!r}", name=delivery.destination
        )
    envelope = Envelope(delivery.key, delivery.sealed_at or delivery.created_at, message)
    return send(destination, envelope, Proxy(settings.proxy, settings.no_proxy))


def _asked_to_wait(failure: DeliveryError | None) -> float:
    return min(failure.retry_after or 0, _LONGEST_RETRY_AFTER) if failure else 0


def _job_failure(error: DeliveryError, failures: int) -> JobFailure:
    if error.final or failures >= _GIVE_UP_AFTER:
        return JobFailure(error.cause, str(error), None, parked=True)
    wait = max(min(backoff(failures, _FIRST_WAIT), _LONGEST_WAIT), _asked_to_wait(error))
    return JobFailure(
        error.cause, str(error), now() + timedelta(seconds=wait), parked=failures + 1 >= PARK_AFTER
    )
