"""Scripts that rebuild the shipped models and word lists."""
