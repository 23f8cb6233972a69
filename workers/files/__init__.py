"""Articles in files: reading what people bring, and writing exports. No SQL."""
