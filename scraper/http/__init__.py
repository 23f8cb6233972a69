"""Polite HTTP: the client, robots.txt, per-site pacing and the libcurl transport."""
