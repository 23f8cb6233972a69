"""Training of the name tagger: `python -m training.entities`."""
