"""The database itself: connections, the schema's version, backups, and helpers for both SQL dialects."""
