"""Polite HTTP, feeds, sitemaps and article extraction. No SQL."""
