"""Measurements of speed and quality, beside the peers."""
