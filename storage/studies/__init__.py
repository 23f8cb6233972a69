"""Respondent studies: shared sets of articles (`sets`), `picks` of sentences, topic `corrections`, `export`.

Functions that change something need a write transaction. A mistake is an InputError or a NotFoundError.
"""
