"""For a command that stays until its work is done, whether in this process or by the Celery workers."""

import time
from collections.abc import Callable

from storage.queue.claims import Scope
from workers.context import Context
from workers.engine import runner


def work_until(context: Context, scope: Scope, ended: Callable[[], bool], *, here: bool) -> None:
    if here:
        runner.work(context, scope, until=ended, scheduling=False)
        return
    from workers.distributed.broker import Sender, build_app
    from workers.distributed.scheduler import send_due_tasks

    sender = Sender(build_app(context.settings))
    while not ended():
        # Act as the scheduler, so that only workers are needed.
        send_due_tasks(context, sender, scheduling=False)
        time.sleep(0.25)
