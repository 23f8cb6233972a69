"""What a run can do, a module for each job.

Each has `step(context, run)`, which returns the run's outcome in words, or None to be called again shortly.
"""
