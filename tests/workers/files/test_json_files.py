"""All articles here are fiction."""

import json

import pytest

A, B = {"judul": "A", "isi": "Satu."}, {"judul": "B", "isi": "Dua."}
LINES = f"{json.dumps(A)}\n{json.dumps(B)}\n"

SAVED = {
    "list.json": json.dumps([A, B], indent=2),
    "wrapped.json": json.dumps({"title": "Kliping", "tags": ["a"], "pages": [{"n": 1}], "berita": [A, B]}),
    "nested.json": json.dumps({"status": "ok", "data": {"items": [A, B], "total": 2}}),
    "grouped.json": json.dumps({"antara": [A], "tribun": [B]}),
    "keyed.json": json.dumps({"1": A, "2": B}),
    "trailing-comma.json": json.dumps([A, B])[:-1] + ",]",
    "lines.json": LINES,
    "lines.jsonl": LINES,
    "windows.NDJSON": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "list.jsonl": json.dumps([A, B], indent=2),
}


@pytest.mark.parametrize("name", SAVED)
def test_finds_the_articles_however_they_are_wrapped(read, name):
    records, bad = read(name, SAVED[name])
    assert ([(record.title, record.text) for record in records], bad) == ([("A", "Satu."), ("B", "Dua.")], [])


def test_a_single_article_is_not_taken_for_a_wrapper_of_its_comments(read):
    [record], bad = read("a.json", json.dumps({"comments": [{"text": "Setuju."}], **A}))
    assert (record.text, bad) == ("Satu.", [])


def test_a_wrapped_list_may_be_larger_than_a_row(read):
    rows = [{"judul": str(number), "isi": "é" * 3000} for number in range(700)]
    records, bad = read("a.json", json.dumps({"data": rows}, indent=1))
    assert ([record.title for record in records], bad) == ([row["judul"] for row in rows], [])


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_what_databases_refuse_never_comes_out(read, name):
    [record], _ = read(name, r'{"judul": NaN, "isi": "a\u0000b\ud83d \ud83d\ude00", "x\u0000": ["\udc00"]}')
    assert (record.title, record.text, record.extra) == (None, "ab\ufffd 😀", {"x": ["\ufffd"]})


def test_bad_lines_are_listed_while_the_others_go_on(read):
    deep = '{"isi": "x", "y": %s}'
    wrong = ["{", "[1]", "{}", deep % ("[" * 40 + "]" * 40), deep % ("[" * 9000), f'"{"x" * 4_000_001}"']
    records, bad = read("a.jsonl", "\n".join([json.dumps(A), *wrong, json.dumps(B)]))
    assert [record.row for record in records] == [1, 8]
    causes = ["not valid JSON", "not a JSON object", "no text", "nested", "nested", "longer than"]
    assert [row for row, _ in bad] == [*range(2, 8)]
    assert all(wanted in cause for wanted, (_, cause) in zip(causes, bad, strict=True))


def test_a_bad_member_is_named_by_position_and_line(read):
    records, bad = read("a.json", json.dumps({"data": [None, A, {"isi": ""}, B]}, indent=1))
    assert [record.row for record in records] == [2, 4]
    assert bad == [
        (1, "the row has no text and no title (line 3)"),
        (3, "the row has no text and no title (line 8)"),
    ]


def test_a_list_that_breaks_keeps_the_rows_before(read):
    [record], [(row, cause)] = read("a.json", json.dumps({"data": [A, B]}, indent=1)[:-12])
    assert (record.title, row) == ("A", None) and cause.startswith("line 9: not valid JSON")


@pytest.mark.parametrize("content", ["[" * 100_000, '{"a":' * 100_000])
def test_endless_nesting_is_refused(read, content):
    _, [(_, cause)] = read("a.json", content)
    assert "nested more than 32" in cause
