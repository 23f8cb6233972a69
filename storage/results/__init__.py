"""What analysis stores for an article: a module for each kind of result, listed in `kinds`."""
