"""Storing articles that people bring: from files and from links."""
