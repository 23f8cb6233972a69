"""The tone of an article, and its tone towards a named subject."""
