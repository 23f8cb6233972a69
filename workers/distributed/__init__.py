"""The pipeline on Celery and Redis.

A message only says that a kind of work is due at a site; the worker claims the jobs in SQL. So a message
that is lost costs one tick, and one that is repeated finds nothing to do.
"""
