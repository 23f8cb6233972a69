def command() -> None:
    """Run Celery beat, which wakes the workers for whatever is due."""
    from workers.context import Context
    from workers.distributed.scheduler import run_scheduler
    from workers.logs import set_up_logging

    context = Context.open()
    set_up_logging(context.settings)
    run_scheduler(context)
