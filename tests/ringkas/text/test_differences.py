from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.differences import Edit, changed_passages

paragraphs = st.lists(st.sampled_from(["satu", "dua", "tiga"]), min_size=1, max_size=8).map(" ".join)


def test_only_the_paragraphs_that_differ_are_given():
    assert changed_passages("Satu.\n\nDua.", "Satu.\n\nDua.\n\nTiga.") == ((Edit("added", "Tiga."),),)


@given(paragraphs, paragraphs)
def test_the_edits_spell_both_versions(old, new):
    for edits in changed_passages(old, new):
        for text, absent in (old, "added"), (new, "removed"):
            assert " ".join(edit.text for edit in edits if edit.kind != absent).split() == text.split()
