from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import event, select

from storage.archive.references import Reference
from storage.evaluation.picks import follow, quote
from storage.queue.jobs import Kind
from storage.results import summary
from storage.tables.articles import reference_summaries
from tests.support.evaluation import ARTICLE, RICE, batch, measured, refer, revise, summary_report
from tests.support.store import add_articles, drain

LEAD = " ".join(RICE[:3])
IMPORTED = ("imported", "lead")


def stored_picks(context):
    with context.database.read() as connection:
        return connection.scalars(select(reference_summaries.c.picks)).all()


def test_a_reference_scores_alike_before_and_after_the_summary(context):
    early, late = add_articles(context, ARTICLE | {"source": "a"}, ARTICLE | {"source": "b"}, analyse=False)
    refer(context, Reference(early, "imported", "1", RICE[0], [0, 4]))
    drain(context, Kind.ANALYSE)
    refer(context, Reference(late, "imported", "1", RICE[0], [0, 4]))

    one, other = summary_report(context, by="source").scores
    assert one.scores == other.scores
    # 9 of the summary's 20 words, and 8 of its 19 pairs, are the whole reference.
    expected = {"precision": 1 / 3, "recall": 1 / 2, "f": 0.4, "rouge_2": 16 / 27}
    assert one.scores == pytest.approx(expected | {"rouge_1": 18 / 29, "rouge_l": 18 / 29})


def test_a_changed_reference_scores_every_method_again(context):
    [article] = add_articles(context, ARTICLE)
    batch(context, method="lead", sentences=1)
    refer(context, Reference(article, "imported", "1", picks=[0]))
    assert list(measured(context, "precision").values()) == pytest.approx([1 / 3, 1])

    refer(context, Reference(article, "imported", "1", picks=[1, 2]))
    assert list(measured(context, "precision").values()) == pytest.approx([2 / 3, 0])

    refer(context, Reference(article, "imported", "1", text=LEAD))
    batch(context, method="lead", sentences=1)
    assert list(measured(context, "precision").values()) == [None, None]
    assert list(measured(context, "rouge_1").values()) == pytest.approx([1, 18 / 29])


def test_kinds_of_reference_are_never_mixed(context):
    [article] = add_articles(context, ARTICLE)
    refer(
        context,
        Reference(article, "publisher", text="Cuaca cerah"),
        Reference(article, "imported", "1", LEAD),
    )
    assert measured(context, "rouge_1") == {IMPORTED: 1, ("publisher", "lead"): 0}
    assert measured(context, "rouge_1", references=["publisher"]) == {("publisher", "lead"): 0}


def test_picks_follow_their_sentences_through_a_correction(context):
    [article] = add_articles(context, ARTICLE)
    refer(context, Reference(article, "imported", "1", picks=[0, 1, 2]))
    revise(context, article, ["Kabar ini telah diralat redaksi.", *RICE])
    assert stored_picks(context) == [[1, 2, 3]]
    assert measured(context, "f") == {IMPORTED: pytest.approx(2 / 3)}


def test_a_pick_of_a_changed_sentence_scores_nothing_until_the_sentence_returns(context):
    [article] = add_articles(context, ARTICLE)
    refer(context, Reference(article, "imported", "1", picks=[0, 1, 2]))
    revise(context, article, ["Harga gabah turun.", *RICE[1:]])
    assert (stored_picks(context), measured(context, "f")) == ([None], {})
    revise(context, article, RICE)
    assert measured(context, "f") == {IMPORTED: 1}


def test_picks_survive_a_correction_that_comes_before_the_first_analysis(context):
    [article] = add_articles(context, ARTICLE, analyse=False)
    refer(context, Reference(article, "imported", "1", picks=[5]))
    revise(context, article, RICE[::-1])
    assert measured(context, "recall") == {IMPORTED: 1}


def test_picks_counted_in_another_split_are_found_in_ours(context):
    [article] = add_articles(context, ARTICLE)
    theirs = [" ".join(RICE[:2]), *(sentence.replace(".", " .") for sentence in RICE[2:])]
    refer(context, Reference(article, "imported", "1", picks=[1, 2], source_text=theirs))
    assert stored_picks(context) == [[2, 3]]


def test_a_pick_past_the_end_stops_neither_the_analysis_nor_the_written_reference(context):
    [article] = add_articles(context, ARTICLE, analyse=False)
    refer(context, Reference(article, "imported", "1", LEAD, [0, 99]))
    drain(context, Kind.ANALYSE)
    [row] = summary_report(context).scores
    assert (row.picked_articles, row.scores["f"], row.scores["rouge_l"]) == (0, None, 1)


def test_references_that_arrive_during_the_analysis_are_all_scored(context):
    ids = add_articles(context, *[ARTICLE] * 30, analyse=False)
    with ThreadPoolExecutor(3) as pool:
        work = [pool.submit(refer, context, Reference(one, "publisher", text=LEAD)) for one in ids]
        drain(context, Kind.ANALYSE)
        for done in work:
            done.result()
    assert summary_report(context).scores[0].articles == 30


@pytest.mark.parametrize(("referenced", "statements"), [(False, 1), (True, 5)])
def test_the_hook_costs_a_fixed_number_of_statements(context, monkeypatch, referenced, statements):
    counts = []

    def counting(connection, results, hook=summary._score):
        seen = []
        event.listen(connection, "before_execute", lambda *arguments: seen.append(arguments))
        hook(connection, results)
        counts.append(len(seen))

    monkeypatch.setattr(summary, "_score", counting)
    ids = add_articles(context, *[ARTICLE] * 20, analyse=False)
    refer(context, *(Reference(one, "publisher", text=LEAD) for one in ids if referenced))
    drain(context, Kind.ANALYSE)
    assert set(counts) == {statements}


@given(st.lists(st.sampled_from("abcd"), min_size=1), st.lists(st.sampled_from("abcd")), st.data())
def test_a_followed_pick_names_the_same_sentences_each_once(before, after, data):
    positions = data.draw(st.sets(st.integers(0, len(before) - 1)))
    wanted = sorted(before[position] for position in positions)
    found = follow(quote(positions, before), after)
    if all(wanted.count(sentence) <= after.count(sentence) for sentence in wanted):
        assert sorted(after[position] for position in set(found)) == wanted
    else:
        assert found is None
