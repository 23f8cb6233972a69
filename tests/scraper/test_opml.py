import pytest

from ringkas.errors import InputError
from scraper.listings.opml import read_opml

OPML = """<?xml version="1.0"?><opml version="2.0"><body>
<outline text="Daerah"><outline text="Kabar Café & Pasar" xmlUrl="https://a.example/rss?a=1&b=2"/></outline>
<outline text="Lagi" xmlUrl="https://a.example/rss?a=1&amp;b=2"/>
<outline xmlurl="feed://www.b.example/atom"/>
<outline text="Berkas" xmlUrl="file:///feed.xml"/>
</body></opml>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_web_feed_is_listed_once(tmp_path, encoding):
    (tmp_path / "a.opml").write_text(OPML, encoding=encoding)
    assert read_opml(tmp_path / "a.opml") == [
        ("Kabar Café & Pasar", "https://a.example/rss?a=1&b=2"),
        ("b.example", "http://www.b.example/atom"),
    ]


@pytest.mark.parametrize(
    ("text", "words"), [(None, "Cannot read"), ("", "not an OPML"), ("<opml></opml>", "no http")]
)
def test_an_unusable_file_is_refused(tmp_path, text, words):
    if text is not None:
        (tmp_path / "a.opml").write_text(text)
    with pytest.raises(InputError, match=words):
        read_opml(tmp_path / "a.opml")
