"""The pipeline: settings, stages, and the two ways to run them."""
