"""Saved queries, and the delivery of what they match."""
