"""A module for each format, named after it, with `write(document) -> bytes`."""
