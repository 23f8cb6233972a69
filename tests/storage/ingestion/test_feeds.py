from sqlalchemy import select

from storage.ingestion import feeds
from storage.ingestion.feeds import Followed
from storage.tables.sources import feeds as rows
from storage.tables.work import jobs

INDEX, CHILD, OTHER = (f"https://kabar.example/{name}.xml" for name in ("index", "child", "other"))


def at_one_site(*urls):
    return dict.fromkeys(urls, "kabar.example")


def followed(connection):
    ids = dict(connection.execute(select(rows.c.url, rows.c.id)).all())
    assert set(connection.scalars(select(jobs.c.subject))) == set(ids.values())
    return ids


def test_a_sitemap_that_the_settings_name_stays_when_its_index_drops_it(database):
    with database.write() as connection:
        feeds.follow(connection, [Followed("kabar", "first", at_one_site(INDEX))])
        (index,) = feeds.load(connection, followed(connection).values()).values()
        feeds.set_children(connection, index, at_one_site(CHILD, OTHER))
        feeds.follow(connection, [Followed("kabar", "second", at_one_site(INDEX, CHILD))])

        feeds.set_children(connection, index, {})
        assert followed(connection).keys() == {INDEX, CHILD}

        feeds.follow(connection, [])
        assert followed(connection) == {}
