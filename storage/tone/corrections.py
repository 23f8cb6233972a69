"""People's corrections of an article's tone, or of its tone towards a subject. The model's answer stays."""

from dataclasses import dataclass, fields, replace
from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from ringkas.errors import NotFoundError
from ringkas.tone.labels import tone_named
from ringkas.tone.subjects import subject_key
from storage.database.connection import now
from storage.studies.articles import load_article
from storage.studies.names import respondent_name
from storage.tables.tone import tone_corrections
from storage.tone.labels import refresh_label


@dataclass(frozen=True, slots=True)
class ToneCorrection:
    id: int
    article_id: int
    subject: str | None
    """None for the tone of the whole article."""
    tone: str
    respondent: str | None
    """None for a label imported from a file."""
    created_at: datetime
    undone_at: datetime | None

    @property
    def subject_key(self) -> str:
        return _key(self.subject)


_COLUMNS = tone_corrections.c[tuple(field.name for field in fields(ToneCorrection))]


def correct_tone(
    connection: Connection, article_id: int, respondent: str, tone: str, subject: str | None = None
) -> ToneCorrection:
    """Record a correction, which may confirm the model. Sending the same one twice records it once."""
    load_article(connection, article_id, lock=True)
    respondent, tone, key = respondent_name(connection, respondent), tone_named(tone), _key(subject)
    latest = corrections_in_force(connection, article_id).get(key)
    if latest and (latest.respondent, latest.tone) == (respondent, tone):
        return latest
    return _add(connection, article_id, respondent, tone, subject)


def import_tone(connection: Connection, article_id: int, tone: str, subject: str | None = None) -> bool:
    """Record a file's label, and return whether that changed anything.

    Importing a file again neither replaces a correction made on the page nor brings back an undone label.
    """
    key = _key(subject)
    earlier = [one for one in corrections_of(connection, article_id) if one.subject_key == key]
    if any(one.respondent and not one.undone_at for one in earlier):
        return False
    if next((one.tone for one in earlier if not one.respondent), None) == tone:
        return False
    _add(connection, article_id, None, tone, subject)
    return True


def undo_correction(connection: Connection, article_id: int, correction_id: int) -> ToneCorrection:
    """Take back this correction and no other. Undoing it again changes nothing."""
    load_article(connection, article_id, lock=True)
    found = next((one for one in corrections_of(connection, article_id) if one.id == correction_id), None)
    if not found:
        raise NotFoundError(
            "article {id} has no tone correction {correction}", id=article_id, correction=correction_id
        )
    if not found.undone_at:
        found = replace(found, undone_at=now())
        connection.execute(update(tone_corrections).filter_by(id=found.id).values(undone_at=found.undone_at))
        refresh_label(connection, article_id)
    return found


def corrections_of(connection: Connection, article_id: int) -> list[ToneCorrection]:
    """Newest first, the undone ones too."""
    statement = select(*_COLUMNS).filter_by(article_id=article_id).order_by(tone_corrections.c.id.desc())
    return [ToneCorrection(*row) for row in connection.execute(statement)]


def corrections_in_force(connection: Connection, article_id: int) -> dict[str, ToneCorrection]:
    """By subject key, which is empty for the tone of the whole article."""
    oldest_first = reversed(corrections_of(connection, article_id))
    return {one.subject_key: one for one in oldest_first if not one.undone_at}


def _key(subject: str | None) -> str:
    return "" if subject is None else subject_key(subject)


def _add(
    connection: Connection, article_id: int, respondent: str | None, tone: str, subject: str | None
) -> ToneCorrection:
    statement = insert(tone_corrections).returning(*_COLUMNS)
    row = {
        "article_id": article_id,
        "subject": subject and " ".join(subject.split()),
        "subject_key": _key(subject),
        "tone": tone,
        "respondent": respondent,
        "created_at": now(),
    }
    added = ToneCorrection(*connection.execute(statement, row).one())
    refresh_label(connection, article_id)
    return added
