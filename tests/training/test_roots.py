import pytest

from ringkas.text.stemming.lexicon import DATA
from training.hunspell import DICTIONARY, read_dictionary
from training.roots import build


def test_flags_become_derivations(tmp_path):
    dictionary = tmp_path / "id.dic"
    dictionary.write_text("4\nbeli/D0M0Pao0\nJuli \na\nkata-ngata/A2M0\n")
    assert read_dictionary(dictionary) == {"beli": {"me-", "pe-an"}, "juli": set()}


@pytest.mark.skipif(not DICTIONARY.exists(), reason="Debian's hunspell-id is not installed")
@pytest.mark.slow
def test_the_shipped_data_is_what_the_script_builds(shared):
    stale = [name for name, text in build().items() if (DATA / name).read_text(encoding="utf-8") != text]
    assert stale == []
