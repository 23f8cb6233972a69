"""Direct and reported speech, and who said it."""
