"""Evaluating stored results against references, labels and sections, and comparing methods."""
