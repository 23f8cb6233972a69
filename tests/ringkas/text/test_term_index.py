import pickle
import subprocess
import sys

from ringkas.text.term_index import TermIndex


def test_known_terms_are_found_at_their_positions():
    terms = [f"kata{n}" for n in range(500)]
    asked = [f"kata{n}" for n in range(990, 0, -10)]
    known, positions = TermIndex(terms).find(asked)
    assert [asked[n] for n in known] == [terms[n] for n in positions] == asked[50:]


def test_nothing_is_found_in_an_empty_index_or_for_no_terms():
    for terms, asked in ([], ["banjir"]), (["banjir"], []):
        assert [part.tolist() for part in TermIndex(terms).find(asked)] == [[], []]


def test_an_index_works_in_another_process():
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).find(['gempa', 'x', 'banjir'])[1])"
    pickled = pickle.dumps(TermIndex(["banjir", "gempa"]))
    done = subprocess.run([sys.executable, "-c", script], input=pickled, capture_output=True, check=True)
    assert done.stdout.strip() == b"[1 0]"
