import re

import pytest
from jinja2 import Environment, nodes

from interfaces.web.language import negotiate
from interfaces.web.pages.view import TEMPLATES
from ringkas.evaluation.summaries import MEASURES
from ringkas.messages.language import CATALOGS, read_catalog
from storage.archive.references import ORIGINS
from storage.evaluation.groups import GROUPS
from storage.evaluation.topics import TRUTHS
from storage.queue.jobs import Kind

PARSED = {path.name: Environment().parse(path.read_text("utf-8")) for path in TEMPLATES.rglob("*.html")}


def test_no_template_has_words_that_skip_translation():
    for name, tree in PARSED.items():
        markup = " ".join(data.data for data in tree.find_all(nodes.TemplateData))
        words = set(re.findall(r"[A-Za-z]{3,}", re.sub(r"<pre>.*</pre>|<[^>]*>", "", markup, flags=re.S)))
        assert name == "reference.html" or words <= {"Ringkas", "API"}, name


def test_the_stores_codes_have_labels():
    labelled = {entry.id for path in CATALOGS.glob("*.en.po") for entry in read_catalog(path)}
    assert {*GROUPS, *TRUTHS, *ORIGINS, *MEASURES, *Kind} <= labelled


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
