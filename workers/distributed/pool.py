"""The pool of a Celery worker's child processes."""

from typing import Any

from celery.concurrency.prefork import TaskPool


class PreforkPool(TaskPool):
    """Celery's prefork pool, with two fixes for a child's death that would stop the whole worker."""

    def did_start_ok(self) -> bool:
        """Celery would report a failed start if a child dies before the broker first answers."""
        return True

    def register_with_event_loop(self, loop: Any) -> None:
        """On reconnecting, Celery 5.7 crashes on a child that has exited and is not yet replaced."""
        for child in vars(self)["_pool"]._pool:
            if getattr(child, "_sentinel_poll", 0) is None:
                del child._sentinel_poll
        super().register_with_event_loop(loop)
