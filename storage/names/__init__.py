"""People, organizations and places across the archive, and what they said."""
