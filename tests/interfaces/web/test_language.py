import re
from datetime import datetime

import pytest
from jinja2 import Environment, nodes

from interfaces.web.language import LANGUAGES, negotiate
from interfaces.web.pages.view import TEMPLATES
from ringkas.evaluation.summaries import MEASURES
from storage.archive.references import ORIGINS
from storage.evaluation.groups import GROUPS
from storage.evaluation.topics import TRUTHS
from storage.filters import time_zone
from storage.queue.jobs import Kind

PARSED = {path.name: Environment().parse(path.read_text("utf-8")) for path in TEMPLATES.rglob("*.html")}
PLACE = {"_": 0, "counted": 1}  # of the phrase among the function's arguments


def test_every_phrase_has_its_indonesian_and_none_is_left_over():
    calls = [call for tree in PARSED.values() for call in tree.find_all(nodes.Call)]
    used = {
        call.args[PLACE[call.node.name]].value for call in calls if getattr(call.node, "name", "") in PLACE
    }

    assert used == set(LANGUAGES["id"].phrases)
    for english, indonesian in LANGUAGES["id"].phrases.items():
        assert sorted(re.findall(r"{\w+}", english)) == sorted(re.findall(r"{\w+}", indonesian))


def test_no_template_has_words_that_skip_translation():
    for name, tree in PARSED.items():
        markup = " ".join(data.data for data in tree.find_all(nodes.TemplateData))
        words = set(re.findall(r"[A-Za-z]{3,}", re.sub(r"<pre>.*</pre>|<[^>]*>", "", markup, flags=re.S)))
        assert name == "reference.html" or words <= {"Ringkas", "API"}, name


def test_the_stores_codes_are_named_in_both():
    for language in LANGUAGES.values():
        assert {*GROUPS, *TRUTHS, *ORIGINS, *MEASURES, *Kind} <= language.terms.keys()


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("", "id"),
        ("fr, de;q=0.5", "id"),
        ("en-US,en;q=0.9,id;q=0.8", "en"),
        ("id-ID,en", "id"),
        ("fr, id;q=0.2, EN ; q=0.7", "en"),
        ("en;q=0", "id"),
        ("en;q=nan", "id"),
    ],
)
def test_the_browser_chooses(header, code):
    assert negotiate(header) == code


def test_numbers_and_dates_are_written_as_each_language_does():
    moment = datetime(2026, 8, 17, 9, 5, tzinfo=time_zone("Asia/Jakarta"))
    written = {
        code: (one.number(1234.5, 1), one.moment(moment), one.counted(2, "story", "stories"))
        for code, one in LANGUAGES.items()
    }
    assert written == {
        "en": ("1,234.5", "17 Aug 2026, 09:05 WIB", "2 stories"),
        "id": ("1.234,5", "17 Agu 2026, 09.05 WIB", "2 peristiwa"),
    }
