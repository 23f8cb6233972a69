"""Collecting a past period from index pages and sitemaps: on request, or to fill a gap in a feed."""
