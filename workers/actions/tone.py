"""The tone of stored articles towards a subject, and correcting tones."""

from collections.abc import Collection, Sequence

from ringkas.errors import NotFoundError
from ringkas.tone.model_file import load_tone_model
from storage.studies.articles import load_article
from storage.tone import corrections, subjects
from workers.actions.transactions import reading, writing
from workers.context import Context

correct_tone = writing(corrections.correct_tone)
undo_correction = writing(corrections.undo_correction)
corrections_in_force = reading(corrections.corrections_in_force)


def list_corrections(context: Context, article_id: int) -> list[corrections.ToneCorrection]:
    """Raises NotFoundError for an unknown article."""
    with context.database.read() as connection:
        load_article(connection, article_id)
        return corrections.corrections_of(connection, article_id)


def tones_towards(
    context: Context, ids: Collection[int], subject: str | Sequence[str]
) -> dict[int, subjects.SubjectTone]:
    model = load_tone_model(context.settings.analysis.tone_model)
    with context.database.read() as connection:
        return subjects.tones_towards(connection, ids, subject, model)


def tone_towards(context: Context, article_id: int, subject: str) -> subjects.SubjectTone:
    """Raises NotFoundError unless the article is stored and analysed."""
    if found := tones_towards(context, [article_id], subject).get(article_id):
        return found
    raise NotFoundError("there is no analysed article {id}", id=article_id)
