"""Scores for summaries, topics and stems."""
