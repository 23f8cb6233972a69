"""The feeds that are followed, and how following them is going."""
