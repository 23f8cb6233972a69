"""Running a study, and taking part in one."""

from collections.abc import Collection
from typing import TYPE_CHECKING, BinaryIO, Literal

from storage.filters import time_zone
from storage.studies import picks, respondents, sets
from storage.studies.answers import answered_articles
from storage.studies.export import ARTICLE_COLUMNS, PICK_COLUMNS, article_rows, pick_rows
from workers.actions.transactions import reading, writing
from workers.context import Context
from workers.files.formats import FileFormat
from workers.files.writing import write_rows, write_workbook

if TYPE_CHECKING:
    from workers.experiments.studies import StudyScores

list_studies = reading(sets.list_studies)
load_study = reading(sets.load_study)
find_study = reading(sets.find_study)
create_study = writing(sets.create_study)
delete_study = writing(sets.delete_study)
invite = writing(respondents.invite)
list_respondents = reading(respondents.respondents_of)
find_respondent = reading(respondents.respondent_with_key)
list_entries = reading(respondents.entries)
next_article = reading(respondents.next_article)
load_sheet = reading(picks.load_sheet)
save_picks = writing(picks.save_picks)
withdraw_picks = writing(picks.withdraw_picks)


def score_study(context: Context, study: sets.Study, without: Collection[str] = ()) -> "StudyScores":
    from workers.experiments import studies  # Only scoring needs the summarizers.

    return studies.score_study(study, list(answered_articles(context.database, study.id)), without)


def export_study(
    context: Context, study: sets.Study, per: Literal["article", "pick"], format: FileFormat, stream: BinaryIO
) -> int:
    """Write a row per article or per pick; a workbook of articles has the picks as its second sheet.

    Returns the number of articles with answers.
    """
    answered = list(answered_articles(context.database, study.id))
    by_article = article_rows(answered, time_zone(context.settings.timezone)), ARTICLE_COLUMNS
    by_pick = pick_rows(answered), PICK_COLUMNS
    if per == "article" and format == "xlsx":
        write_workbook({"Sheet1": by_article, "picks": by_pick}, stream)
    else:
        rows, columns = by_pick if per == "pick" else by_article
        write_rows(rows, columns, format, stream)
    return len(answered)
