import pytest
from hypothesis import given
from hypothesis import strategies as st

from storage.search.highlights import find_excerpt, find_matches, marks_of, segments

TEXT = "Pedagang di Bali menaikkan harga pada Jum’at, kata anak-anak soal Covid-19 dan arus balik di Bekasi."


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("kenaikan harga", ["menaikkan", "harga"]),
        ('"di bali" -harga', ["di Bali"]),
        ("Bali OR bekas", ["Bali"]),
        ("harga di pasar", ["harga"]),
        ("jumat covid anak", ["Jum’at", "anak-anak", "Covid-19"]),
        ('"soal covid-19" "covid 19 dan"', ["soal Covid-19 dan"]),
        ("-harga", []),
    ],
)
def test_marks_fall_on_what_the_query_matches(query, marked):
    assert [TEXT[start:end] for start, end in marks_of(find_matches(TEXT, query))] == marked


@given(st.text(), st.text(), st.text())
def test_segments_make_up_the_text_and_an_excerpt_shows_its_match(before, between, after):
    text = f"{before * 30} banjir {between} banjir {after * 30}"
    assert "".join(piece for piece, _ in segments(text, marks_of(find_matches(text, "banjir")))) == text
    excerpt, marks = find_excerpt(text, "banjir")
    assert {excerpt[start:end] for start, end in marks} == {"banjir"}


def test_an_excerpt_is_found_far_into_a_long_text_and_stays_short():
    excerpt, [(start, end)] = find_excerpt("Panen berjalan baik. " * 3000 + "Banjir " + "x" * 9000, "banjir")
    assert excerpt[start:end] == "Banjir"
    assert len(excerpt) < 400
