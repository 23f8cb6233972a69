"""Discovering articles in feeds and sitemaps, and feeds in OPML files."""
