"""The Celery application, and sending tasks through it."""

import logging
import os
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import certifi
from celery import Celery, signals
from kombu import Connection, Queue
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
# Celery lets these outrank its settings, and on a shared machine they belong to another program.
_OVERRIDING_VARIABLES = (
    *("CELERY_BROKER_URL", "CELERY_BROKER_READ_URL", "CELERY_BROKER_WRITE_URL"),
    *("CELERY_RESULT_BACKEND", "CELERY_CONFIG_MODULE", "CELERY_LOADER"),
)
_SETTINGS = "ringkas_secret_settings"  # "secret" in the name hides it from `celery inspect conf` and Flower
_UNREACHABLE = (KombuError, RedisError, OSError)


@signals.setup_logging.connect
def _keep_our_logging(**_: object) -> None:
    """Celery leaves logging alone when anyone listens to this signal."""


def build_app(settings: Settings) -> Celery:
    if not settings.broker_url:
        raise InputError("no broker is set: set RINGKAS_BROKER_URL=redis://HOST:6379/0, or use `ringkas run`")
    if urlsplit(settings.broker_url).scheme not in {"redis", "rediss", "redis+socket"}:
        raise InputError("broker_url must be a Redis URL, such as redis://HOST:6379/0")
    for name in _OVERRIDING_VARIABLES:
        os.environ.pop(name, None)
    app = Celery(
        "ringkas",
        broker=_verifying(settings.broker_url),
        include=["workers.distributed.tasks"],
        set_as_current=False,
        fixups=[],
    )
    app.conf.update(
        {_SETTINGS: settings},
        task_queues=[Queue(name) for name in _ENOUGH],
        task_default_queue="analysis",
        worker_pool="workers.distributed.pool:PreforkPool",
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
        worker_max_memory_per_child=600_000,  # KiB
        worker_redirect_stdouts=False,
        beat_enable_remote_control=False,
    )
    return app


def settings_of(app: Celery) -> Settings:
    """The settings that the application was built with. A spawned child receives them with it."""
    settings: Settings = app.conf[_SETTINGS]
    return settings


def _verifying(url: str) -> str:
    """Kombu accepts any certificate for `rediss://`, unless the URL's options say otherwise."""
    parts = urlsplit(url)
    if parts.scheme != "rediss":
        return url
    stated = dict(parse_qsl(parts.query))
    # redis-py adds these authorities to the system's, which include those of SSL_CERT_FILE.
    defaults = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true", "ssl_ca_certs": certifi.where()}
    return parts._replace(query=urlencode(defaults | stated)).geturl()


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
