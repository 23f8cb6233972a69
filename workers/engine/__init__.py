"""Finds the jobs that are due and runs them, in this process or for a Celery task."""
