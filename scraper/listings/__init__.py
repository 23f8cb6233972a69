"""Discovering articles in feeds, sitemaps and index pages, and feeds in OPML files."""
