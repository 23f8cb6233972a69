"""Stored articles: writing, exporting and pruning them."""
