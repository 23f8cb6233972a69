from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

from sqlalchemy import select

from storage.database.connection import now
from storage.queue import claims, jobs, sites
from storage.queue.claims import MAX_CRASHES, Scope
from storage.queue.jobs import LOCAL, Kind, Priority
from storage.queue.tasks import Task, due_tasks
from storage.tables.sources import sites as site_rows
from storage.tables.work import jobs as job_rows


def enqueue(database, subjects, kind=Kind.ANALYSE, **options):
    with database.write() as connection:
        jobs.enqueue(connection, kind, subjects, **options)


def claim(database, kind=Kind.ANALYSE, site=LOCAL, limit=10):
    with database.write() as connection:
        lease = timedelta(minutes=5)
        return claims.claim(connection, Scope(), kind, site, holder=uuid4().hex, limit=limit, lease=lease)


def subjects(claimed):
    return sorted(job.subject for job in claimed.jobs)


def crash(database, claimed):
    with database.write() as connection:
        return claims.record_crash(connection, [claimed.holder], "killed")


def test_concurrent_workers_never_share_a_job(database):
    enqueue(database, range(200))

    def take_all(_):
        return [
            subject
            for claimed in iter(lambda: claim(database, limit=7), None)
            for subject in subjects(claimed)
        ]

    with ThreadPoolExecutor(4) as pool:
        taken = [subject for part in pool.map(take_all, range(4)) for subject in part]

    assert sorted(taken) == list(range(200))


def test_fresh_news_goes_before_imports_and_batches(database):
    enqueue(database, [1], priority=Priority.BATCH, run_id=1)
    enqueue(database, [2], priority=Priority.ARCHIVE)
    enqueue(database, [3])

    assert [subjects(claim(database)) for _ in range(3)] == [[3], [2], [1]]


def test_a_bundle_is_of_one_batch(database):
    enqueue(database, [1, 2], priority=Priority.BATCH, run_id=1)
    enqueue(database, [1, 3, 3], priority=Priority.BATCH, run_id=2)

    assert [subjects(claim(database)) for _ in range(2)] == [[1, 2], [1, 3]]


def test_a_holder_whose_job_was_taken_away_cannot_commit(database):
    enqueue(database, [1, 2])
    first = claim(database)
    enqueue(database, [2])

    with database.write() as connection:
        assert claims.still_held(connection, first) == {job.id for job in first.jobs if job.subject == 1}


def test_a_lease_expires(database):
    enqueue(database, [1])
    held = claim(database)

    with database.read() as connection:
        assert claims.holders(connection, Scope(), expired_by=now()) == []
        assert claims.holders(connection, Scope(), expired_by=now() + timedelta(minutes=6)) == [held.holder]


def test_after_a_crash_jobs_go_singly_and_only_the_culprit_is_parked(database):
    enqueue(database, [1, 2, 3])
    parked, crashes = crash(database, claim(database)), 1

    while claimed := claim(database):
        if subjects(claimed) == [2]:
            parked, crashes = crash(database, claimed), crashes + 1
        else:
            assert len(claimed.jobs) == 1

    assert ([job.subject for job in parked], crashes) == ([2], MAX_CRASHES)


def test_a_slow_job_is_not_blamed_for_kills_between_which_it_ends_in_good_order(database):
    enqueue(database, [1])

    for _ in range(2 * MAX_CRASHES):
        assert crash(database, claim(database)) == []
        (job,) = claim(database).jobs
        with database.write() as connection:
            jobs.fail(connection, job, jobs.JobFailure("timeout", "no answer", now(), parked=False))


def test_a_paced_site_is_with_one_worker_and_rests_afterwards(database):
    enqueue(database, [1, 2], Kind.FETCH, site="a.example")
    enqueue(database, [3], Kind.FETCH, site="b.example")

    visit = claim(database, Kind.FETCH, "a.example")
    assert claim(database, Kind.FETCH, "a.example") is None
    with database.write() as connection:
        jobs.finish(connection, visit.jobs)
        sites.leave(connection, "a.example", rest=60, delay=60, polled=False)

    assert claim(database, Kind.FETCH, "a.example") is None
    with database.read() as connection:
        assert due_tasks(connection, Scope()) == [Task(Kind.FETCH, "b.example")]
        assert 50 < max(task.wait for task in due_tasks(connection, Scope(), horizon=60)) <= 60


def next_kinds(database, polled=False, scope=None):
    with database.write() as connection:
        sites.leave(connection, "a.example", rest=0, delay=2, polled=polled)
        return [task.kind for task in due_tasks(connection, scope or Scope())]


def make_polls_late(database, **period):
    with database.write() as connection:
        connection.execute(
            job_rows.update().filter_by(kind="poll").values(due_at=now() - timedelta(**period))
        )


def test_a_site_serves_fresh_articles_then_polls_then_gaps_then_backfills(database):
    order = [(Kind.FETCH, Priority.FRESH), (Kind.POLL, Priority.FRESH), (Kind.CRAWL, Priority.ARCHIVE)]
    order += [
        (Kind.FETCH, Priority.ARCHIVE),
        (Kind.CRAWL, Priority.BACKFILL),
        (Kind.FETCH, Priority.BACKFILL),
    ]

    for subject, (kind, priority) in enumerate(reversed(order)):
        enqueue(database, [subject], kind, site="a.example", priority=priority)
        assert next_kinds(database) == [kind]


def test_a_late_poll_takes_turns_with_fresh_articles(database):
    enqueue(database, [1], Kind.POLL, site="a.example")
    enqueue(database, [1], Kind.FETCH, site="a.example")
    make_polls_late(database, minutes=1)

    assert (next_kinds(database), next_kinds(database, polled=True)) == ([Kind.POLL], [Kind.FETCH])


def test_a_process_that_does_not_poll_makes_way_for_one_that_may(database):
    enqueue(database, [1], Kind.POLL, site="a.example")
    enqueue(database, [1], Kind.FETCH, site="a.example", priority=Priority.BACKFILL)
    backfilling = Scope(kinds=(Kind.FETCH,))
    assert next_kinds(database, scope=backfilling) == []

    make_polls_late(database, minutes=5)

    assert next_kinds(database, scope=backfilling) == [Kind.FETCH]


def test_a_site_is_forgotten_once_it_has_rested_and_is_owed_nothing(database):
    enqueue(database, [1], Kind.FETCH, site="owed.example")
    with database.write() as connection:
        for name, rest in ("owed.example", 0), ("resting.example", 60), ("idle.example", 0):
            sites.leave(connection, name, rest=rest, delay=2, polled=False)
        sites.forget_idle(connection)
        assert set(connection.scalars(select(site_rows.c.name))) == {"owed.example", "resting.example"}


def test_work_at_a_forgotten_site_is_found_and_paced(database):
    enqueue(database, [1, 2], Kind.FETCH, site="a.example")
    first = claim(database, Kind.FETCH, "a.example")
    with database.write() as connection:
        connection.execute(site_rows.delete())

    assert claim(database, Kind.FETCH, "a.example") is None
    with database.write() as connection:
        jobs.finish(connection, first.jobs)
        connection.execute(site_rows.delete())
        assert due_tasks(connection, Scope()) == [Task(Kind.FETCH, "a.example")]
