"""Reading one article, and correcting its topic."""

from storage.search.details import Details, load_details
from storage.studies import corrections
from workers.actions.transactions import reading, writing
from workers.context import Context

topic_choices = reading(corrections.topic_choices)
list_corrections = reading(corrections.corrections_of)
correct_topic = writing(corrections.correct_topic)
undo_correction = writing(corrections.undo_correction)


def show_article(context: Context, article_id: int) -> Details:
    with context.database.read() as connection:
        return load_details(connection, article_id, context.settings.timezone)
