"""Routes for people. They answer in HTML that needs no script."""
