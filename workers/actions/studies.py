"""Running a study, and taking part in one."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ringkas.errors import NotFoundError
from storage.studies import picks, sets
from storage.studies.corrections import correct_topic
from workers.actions.transactions import reading, writing
from workers.context import Context

list_studies = reading(sets.list_studies)
create_study = writing(sets.create_study)
delete_study = writing(sets.delete_study)
list_entries = reading(sets.entries)
next_article = reading(sets.next_article)
load_sheet = reading(picks.load_sheet)
withdraw_picks = writing(picks.withdraw_picks)


def find_study(context: Context, study_id: int) -> sets.Study:
    for study in list_studies(context):
        if study.id == study_id:
            return study
    raise NotFoundError("there is no study {id}; /studies lists them", id=study_id)


@writing
def submit_sheet(
    connection: Connection,
    article_id: int,
    respondent: str,
    picked: Sequence[int],
    revision: int,
    topic: str | None,
) -> None:
    """Raises TextChangedError if the article is no longer at `revision`."""
    picks.save_picks(connection, article_id, respondent, picked, revision)
    if topic:
        correct_topic(connection, article_id, respondent, topic)
