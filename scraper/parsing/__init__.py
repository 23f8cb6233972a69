"""Parsers for the small things that listings, pages and settings share: text, XML, times, selectors."""
