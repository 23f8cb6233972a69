"""Text on its way to a terminal, a log or a page."""
