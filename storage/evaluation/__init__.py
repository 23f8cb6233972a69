"""Stored results, judged: against references, labels and sections, and against one another."""
