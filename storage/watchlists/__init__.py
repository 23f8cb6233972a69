"""What watchlists have matched, and the messages to deliver."""
