import json

from sqlalchemy import delete, insert

from storage.tables.articles import article_keys
from tests.support.portal import made_up_text
from workers.files.reading import read_records
from workers.imports.records import import_records

URL = "https://news.detik.com/berita/d-1234567/jembatan-dibuka"


def imported(context, path, rows):
    path.write_text("\n".join(map(json.dumps, rows)))
    return [(one.article_id, one.new) for one in import_records(context, read_records(path))]


def row(day, **more):
    return {"url": URL, "text": " ".join(made_up_text(day)), "published": f"2026-08-0{day} 07:00", **more}


def test_an_article_stored_before_its_publisher_had_rules_is_recognized(context, tmp_path):
    ((first, _),) = imported(context, tmp_path / "a.jsonl", [row(1)])
    with context.database.write() as connection:  # as release 0.1.0 stored it
        connection.execute(delete(article_keys))
        connection.execute(insert(article_keys).values(key=URL.removeprefix("https://"), article_id=first))

    assert imported(context, tmp_path / "a.jsonl", [row(1, author="Tim Contoh")]) == [(first, False)]


def test_each_days_text_at_one_link_is_imported_once(context, tmp_path):
    ids = [one for one, _ in imported(context, tmp_path / "a.jsonl", [row(1), row(2), row(3)])]

    assert len(set(ids)) == 3
    again = imported(context, tmp_path / "a.jsonl", [row(day, author="Tim Contoh") for day in (3, 2, 1)])
    assert again == [(one, False) for one in reversed(ids)]
