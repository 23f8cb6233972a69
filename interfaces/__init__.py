"""The command line, the API and the page: thin clients of the other packages."""
