import re

import pytest

from tests.support.manual import PAGES, ROOT, anchors, links, name_of


def local_links(page):
    """(link, file, fragment) for each link into the repository."""
    for link in links(page):
        if not re.match(r"https?:|mailto:", link):
            path, _, fragment = link.partition("#")
            yield link, (page.parent / path).resolve() if path else page, fragment


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        link
        for link, file, fragment in local_links(page)
        if not file.exists() or (fragment and fragment not in anchors(file))
    ]

    assert broken == []


def test_the_readme_lists_every_page():
    listed = {file for _, file, _ in local_links(ROOT / "README.md")}

    assert [name_of(page) for page in PAGES[1:] if page not in listed] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_source_files_that_a_page_names_exist(page):
    folders = "ringkas|scraper|storage|workers|interfaces|tests|training|benchmarks"
    named = re.findall(rf"`((?:{folders})/[\w/.]+)`", page.read_text(encoding="utf-8"))
    named = [path for path in named if not re.search("NAME|000N", path)]  # placeholders

    assert [path for path in named if not (ROOT / path).exists()] == []
