import copy
import pickle
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ringkas.errors import InputError
from ringkas.messages import Message, counted, deserialize, duration, map_text, serialize
from ringkas.messages.language import LANGUAGES

ENGLISH, INDONESIAN = LANGUAGES["en"], LANGUAGES["id"]
SAVED = Message("{articles} saved in {path}", articles=counted(1200), path=Path("{0}.db"))


@pytest.mark.parametrize(
    ("message", "english", "indonesian"),
    [
        (SAVED, "1,200 articles saved in {0}.db", "1.200 artikel disimpan di {0}.db"),
        (counted(1, "story", "stories"), "1 story", "1 peristiwa"),
        (duration(119), "119 s", "119 detik"),
        (duration(3 * 86_400), "3 days", "3 hari"),
        (
            Message("not in a catalog: {score:,.1f}", score=0.25),
            "not in a catalog: 0.2",
            "not in a catalog: 0,2",
        ),
        (
            str(InputError("run {id} is not a batch", id=1234)),
            "run 1234 is not a batch",
            "pekerjaan 1234 bukan batch",
        ),
        (str(InputError("plain {text}")), "plain {text}", "plain {text}"),
    ],
)
def test_a_message_is_english_until_it_is_translated(message, english, indonesian):
    copies = copy.deepcopy(message), pickle.loads(pickle.dumps(message)), deserialize(serialize(message))
    for one in message, *copies:
        assert one == ENGLISH.translate(one) == english
        assert INDONESIAN.translate(one) == indonesian


@settings(derandomize=True, max_examples=50)
@given(st.sampled_from(["", '{"code": ', serialize(SAVED)]), st.text())
def test_any_text_is_stored_unchanged(start, rest):
    assert deserialize(serialize(start + rest)) == start + rest


def test_changing_the_text_of_a_message_keeps_it_translatable():
    assert INDONESIAN.translate(map_text(str.upper, SAVED)) == "1.200 artikel disimpan di {0}.DB"


def test_numbers_and_dates_are_written_as_each_language_does():
    moment = datetime(2026, 8, 17, 9, 5, tzinfo=ZoneInfo("Asia/Jakarta"))
    written = {
        code: (one.number(1234.5, 1), one.number(-0.001, 2), one.moment(moment), one.term("sent"))
        for code, one in LANGUAGES.items()
    }
    assert written == {
        "en": ("1,234.5", "0.00", "17 Aug 2026, 09:05 WIB", "Sent"),
        "id": ("1.234,5", "0,00", "17 Agu 2026, 09.05 WIB", "Terkirim"),
    }
