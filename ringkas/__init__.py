"""Indonesian summaries, topics and stems. No network, SQL or Celery."""
