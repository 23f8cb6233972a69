"""The HTTP API and the page: thin clients of the query layer."""
