"""Experiments on a file or on stored articles: grids of settings, samples, and their tables."""
