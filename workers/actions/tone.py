"""The tone of stored articles towards a subject, and correcting tones."""

from collections.abc import Collection, Sequence

from ringkas.tone.model_file import load_tone_model
from storage.tone import subjects
from workers.context import Context


def tones_towards(
    context: Context, ids: Collection[int], subject: str | Sequence[str]
) -> dict[int, subjects.SubjectTone]:
    model = load_tone_model(context.settings.analysis.tone_model)
    with context.database.read() as connection:
        return subjects.tones_towards(connection, ids, subject, model)
