"""The Celery application, and sending tasks through it."""

import logging
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from celery import Celery, signals
from kombu import Connection
from kombu.exceptions import KombuError
from redis import RedisError

from ringkas.errors import InputError, RingkasError
from storage.queue.jobs import Kind
from storage.queue.tasks import Task
from workers.display.logs import event, redact
from workers.settings.root import Settings

QUEUES = {
    Kind.POLL: "fetch",
    Kind.CRAWL: "fetch",
    Kind.FETCH: "fetch",
    Kind.DELIVER: "fetch",
    Kind.ANALYSE: "analysis",
    Kind.RUN: "analysis",
}
# No more is sent to a queue this long, which keeps Redis small while the workers are down.
_ENOUGH = {"fetch": 1000, "analysis": 32}
_SOCKET_SECONDS = 5
_UNREACHABLE = (KombuError, RedisError, OSError)


@signals.setup_logging.connect
def _keep_our_logging(**_: object) -> None:
    """Celery leaves logging alone when anyone listens to this signal."""


def build_app(settings: Settings) -> Celery:
    if not settings.broker_url:
        raise InputError("no broker is set: set RINGKAS_BROKER_URL=redis://HOST:6379/0, or use `ringkas run`")
    if urlsplit(settings.broker_url).scheme not in {"redis", "rediss", "redis+socket"}:
        raise InputError("broker_url must be a Redis URL, such as redis://HOST:6379/0")
    app = Celery("ringkas", broker=settings.broker_url, set_as_current=False, fixups=[])
    app.conf.update(
        accept_content=["json"],
        task_ignore_result=True,
        task_publish_retry=False,
        task_soft_time_limit=settings.lease_seconds * 0.8,
        task_time_limit=settings.lease_seconds * 0.9,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        broker_transport_options={
            "global_keyprefix": "ringkas:",
            "socket_timeout": _SOCKET_SECONDS,
            "socket_connect_timeout": _SOCKET_SECONDS,
            "socket_keepalive": True,
        },
        worker_prefetch_multiplier=1,
        worker_cancel_long_running_tasks_on_connection_loss=True,  # late acks only; unset, Celery warns
        worker_enable_remote_control=False,
        worker_max_memory_per_child=600_000,  # KiB
        worker_redirect_stdouts=False,
        beat_enable_remote_control=False,
    )
    return app


class Sender:
    """Publishes over one connection, which is made anew after any failure."""

    def __init__(self, app: Celery) -> None:
        self.app = app
        self.connection = self._connect()

    def send(self, tasks: Iterable[Task]) -> None:
        """A broker outage is only logged: the jobs are still in SQL, and a later tick sends them again."""
        try:
            lengths: dict[str, int] = {}
            # Analysis tasks go last, so that they cannot fill the queue ahead of a run's task.
            for task in sorted(tasks, key=lambda task: task.kind is Kind.ANALYSE):
                queue = QUEUES[task.kind]
                lengths[queue] = (lengths[queue] if queue in lengths else self.length(queue)) + 1
                if lengths[queue] <= _ENOUGH[queue]:
                    self.app.send_task(
                        f"ringkas.{task.kind}",
                        [task.site],
                        queue=queue,
                        countdown=task.wait or None,
                        connection=self.connection,
                    )
        except _UNREACHABLE as error:
            event("the broker cannot be reached", logging.ERROR, detail=str(error))
            self.connection.collect()
            self.connection = self._connect()

    def length(self, queue: str) -> int:
        # Not passive: kombu would look for the queue without our key prefix, and never find it.
        channel: Any = self.connection.default_channel
        return int(channel.queue_declare(queue).message_count)

    def _connect(self) -> Connection:
        return self.app.connection_for_write(transport_options={"max_retries": 0})


def check_broker(settings: Settings) -> str:
    """Describe the broker, or raise RingkasError."""
    sender = Sender(build_app(settings))
    where = redact(settings.broker_url or "")
    try:
        return f"{where}, with {sum(map(sender.length, _ENOUGH))} messages waiting"
    except _UNREACHABLE as error:
        raise RingkasError(f"{where} cannot be reached: {error}") from None
    finally:
        sender.connection.collect()
