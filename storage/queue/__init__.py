"""The work queue in SQL: jobs, leases, pacing by site, runs and schedules."""
