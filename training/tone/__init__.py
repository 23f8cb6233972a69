"""Rebuilds the shipped tone model: `python -m training.tone`."""
