"""From a stored article to its results."""
