def command() -> None:
    """Run Celery beat, which wakes the workers for whatever is due."""
    from workers.context import Context
    from workers.display.logs import set_up_logging
    from workers.distributed.scheduler import run_scheduler

    context = Context.open()
    set_up_logging(context.settings)
    run_scheduler(context)
