import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import event, func, select

from storage.archive import articles
from storage.archive.pruning import prune
from storage.queue import jobs
from storage.results.kinds import load_analysers
from storage.results.saving import analyse
from storage.tables.articles import articles as rows
from storage.tables.stories import fingerprints, story_keys, story_outlines
from storage.tables.watchlists import matches
from tests.support.events import FERRY, HARVEST, MUSEUM, NOON
from tests.support.store import add_articles, drain
from workers.stories.grouping import assign_stories


def story_ids(context):
    with context.database.read() as connection:
        return connection.scalars(select(rows.c.story_id).order_by(rows.c.id)).all()


def revise(context, article_id, like):
    with context.database.write() as connection:
        old = articles.load(connection, [article_id])[article_id]
        new = replace(old, title=like["title"], text=like["text"], content="full")
        jobs.enqueue(connection, jobs.Kind.ANALYSE, articles.save(connection, [(old, new)]))
    drain(context, jobs.Kind.ANALYSE)


def test_reports_find_their_story_across_bundles_and_against_the_order_of_time(context):
    for one in FERRY[2], MUSEUM[1], FERRY[0], HARVEST:
        add_articles(context, one)
    add_articles(context, MUSEUM[0] | {"origin": "import"}, FERRY[1] | {"title": None})
    assert story_ids(context) == [1, 2, 1, 4, 2, 1]


def test_articles_with_next_to_nothing_get_a_story_too(context):
    video = {"title": FERRY[0]["title"], "text": "", "content": "teaser", "published_at": NOON}
    add_articles(context, FERRY[0], video, {"text": "Dan itu ada."}, {"text": "It is a fine day. " * 9})
    assert story_ids(context) == [1, 1, 3, 4]


def test_a_lone_teaser_joins_its_story_once_it_is_whole(context):
    add_articles(
        context, FERRY[0], FERRY[1] | {"title": "Mencekam", "text": "Warga panik.", "content": "teaser"}
    )
    assert story_ids(context) == [1, 2]
    revise(context, 2, FERRY[1])
    assert story_ids(context) == [1, 1]
    with context.database.read() as connection:
        assert connection.scalars(select(story_outlines.c.story_id)).all() == [1]


def ferry_after(hours):
    return FERRY[0] | {"published_at": NOON + timedelta(hours=hours)}


def test_a_lone_report_follows_a_later_one_into_its_story(context):
    for hours in 0, 0, 96:
        add_articles(context, ferry_after(hours))
    assert story_ids(context) == [1, 1, 3]
    add_articles(context, ferry_after(48))
    assert story_ids(context) == [1, 1, 1, 1]
    with context.database.read() as connection:
        assert connection.scalars(select(story_outlines.c.story_id)).all() == [1]


def test_a_lone_report_that_a_watchlist_announced_keeps_its_story(context):
    for hours in 0, 0, 96:
        add_articles(context, ferry_after(hours))
    with context.database.write() as connection:
        connection.execute(
            matches.insert().values(story_id=3, watchlist="feri", article_id=3, matched_at=NOON)
        )
    add_articles(context, ferry_after(48))
    assert story_ids(context) == [1, 1, 3, 1]


def test_a_correction_keeps_every_story_id(context):
    add_articles(context, FERRY[0], FERRY[1], HARVEST)
    for article_id, one in enumerate([FERRY[0], FERRY[1], HARVEST], 1):
        revise(context, article_id, one | {"title": f"Ralat: {one['title']}"})
    add_articles(context, FERRY[2], HARVEST)
    assert story_ids(context) == [1, 1, 3, 1, 3]


def test_an_article_that_became_another_leaves_and_its_story_keeps_the_id(context):
    add_articles(context, *FERRY, MUSEUM[0])
    revise(context, 1, MUSEUM[1])
    revise(context, 3, HARVEST)
    assert story_ids(context) == [4, 1, 3, 4]


def test_workers_that_hold_reports_of_one_new_event_make_one_story(context):
    ids = add_articles(context, *[FERRY[0], MUSEUM[0]] * 4, analyse=False)
    analysers = load_analysers(context.settings.analysis)
    with context.database.read() as connection:
        results = analyse(list(articles.load(connection, ids).values()), analysers)
    together = threading.Barrier(len(results))

    def work(result):
        together.wait()
        with context.database.write() as connection:
            assign_stories(connection, [result])

    with ThreadPoolExecutor(len(results)) as pool:
        list(pool.map(work, results))
    placed = story_ids(context)
    assert placed == placed[:2] * 4 and placed[0] != placed[1]


def test_a_bundle_costs_a_fixed_number_of_statements(context):
    ids = add_articles(context, *[*FERRY, *MUSEUM, HARVEST] * 5, analyse=False)
    statements, analysers = [], load_analysers(context.settings.analysis)
    with context.database.write() as connection:
        results = analyse(list(articles.load(connection, ids).values()), analysers)
        event.listen(connection, "before_execute", lambda *arguments: statements.append(arguments))
        assign_stories(connection, results)
    assert len(statements) <= 9


def test_pruning_keeps_the_rest_of_a_story_and_at_last_leaves_nothing(context):
    add_articles(context, *FERRY[:2])
    prune(context.database, NOON + timedelta(minutes=1))
    assert story_ids(context) == [1]
    prune(context.database, NOON + timedelta(days=1))
    with context.database.read() as connection:
        for table in fingerprints, story_keys, story_outlines:
            assert connection.scalar(select(func.count()).select_from(table)) == 0
    add_articles(context, FERRY[2])
    assert story_ids(context) == [3]


def test_pruning_drops_the_keys_of_past_weeks_and_keeps_those_of_open_stories(context):
    add_articles(context, HARVEST | {"published_at": NOON - timedelta(days=30)})
    with context.database.read() as connection:
        old = set(connection.scalars(select(story_keys.c.key)))
    add_articles(context, FERRY[0])
    prune(context.database, NOON - timedelta(days=1))
    add_articles(context, FERRY[1])
    assert story_ids(context) == [2, 2]
    with context.database.read() as connection:
        assert old and old.isdisjoint(connection.scalars(select(story_keys.c.key)))


def test_a_story_stays_open_when_the_last_report_to_join_it_is_pruned(context):
    for hours in 0, -30:
        add_articles(context, ferry_after(hours))
    assert prune(context.database, NOON - timedelta(days=1)) == 1
    add_articles(context, FERRY[1])
    assert story_ids(context) == [1, 1]
