"""What watchlists have matched, and what is owed to destinations."""
