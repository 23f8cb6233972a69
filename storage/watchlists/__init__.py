"""Saved watchlists, what they have matched, and the messages to deliver."""
