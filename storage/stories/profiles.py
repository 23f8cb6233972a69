"""What each story is about, for linking stories into affairs."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, func, select

from ringkas.entities.keys import fold_words
from ringkas.stories.affairs import Profile, Subject, profile_of
from storage.database.bulk import among
from storage.names.entities import ENTITY_ID
from storage.stories.memory import load_centroids
from storage.tables.articles import articles
from storage.tables.names import article_names, names

_SUBJECTS = (
    select(articles.c.story_id, ENTITY_ID, names.c.key, func.max(article_names.c.forms), func.count())
    .join_from(articles, article_names, article_names.c.article_id == articles.c.id)
    .join(names, names.c.id == article_names.c.name_id)
    .where(among(articles.c.story_id), article_names.c.about)
    .group_by(articles.c.story_id, names.c.id)
)


def load_profiles(connection: Connection, story_ids: Collection[int]) -> dict[int, Profile]:
    """In the order given. A story whose articles were analysed without names has its terms alone."""
    centroids = load_centroids(connection, story_ids)
    subjects: defaultdict[int, dict[int, Subject]] = defaultdict(dict)
    for story_id, name_id, key, forms, count in connection.execute(_SUBJECTS, {"ids": list(centroids)}):
        words = {*key.split(), *(fold_words(forms) if forms else ())}
        share = count / centroids[story_id].size
        if same := subjects[story_id].get(name_id):  # under another of its names
            words, share = words.union(same.words), share + same.share
        subjects[story_id][name_id] = Subject(name_id, sorted(words), min(share, 1))
    return {
        story_id: profile_of(centroids[story_id], subjects[story_id].values())
        if story_id in centroids
        else {}
        for story_id in story_ids
    }
