"""What each story is about, for linking stories into affairs."""

from collections import Counter, defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, func, select

from ringkas.entities.keys import fold_words
from ringkas.stories.affairs import Profile, Subject, profile_of
from storage.database.bulk import among
from storage.stories.memory import load_centroids
from storage.tables.articles import articles
from storage.tables.names import article_names, names

_NAMESAKES = names.alias("namesakes")
# The name finder may take one name for a place here and for an organization there, so kinds are merged.
_NAME_ID = (
    select(func.min(func.coalesce(_NAMESAKES.c.root_id, _NAMESAKES.c.id)))
    .where(_NAMESAKES.c.key == names.c.key)
    .scalar_subquery()
)
_SUBJECTS = (
    select(articles.c.story_id, _NAME_ID, names.c.key, func.max(article_names.c.forms), func.count())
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
    # The name finder misses a name in some reports, whose stories then have it only as a term.
    found = Counter(
        (one.id, one.words[0]) for own in subjects.values() for one in own.values() if len(one.words) == 1
    )
    known = {word: name_id for (name_id, word), stories in found.items() if stories > 1}
    for story_id, centroid in centroids.items():
        for word in known.keys() & centroid.terms.keys():
            subjects[story_id].setdefault(known[word], Subject(known[word], [word], 0))
    return {
        story_id: profile_of(centroids[story_id], subjects[story_id].values())
        if story_id in centroids
        else {}
        for story_id in story_ids
    }
