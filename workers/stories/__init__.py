"""Grouping reports of one event, and the digests made of them."""
