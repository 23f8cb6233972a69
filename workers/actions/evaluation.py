"""Scoring stored results."""

from storage.evaluation.confusion import articles_in_cell
from storage.evaluation.summaries import compare_summaries
from storage.evaluation.topics import compare_topics
from workers.actions.transactions import reading

score_summaries = reading(compare_summaries)
score_topics = reading(compare_topics)
list_cell = reading(articles_in_cell)
