"""What a user would otherwise assemble, written as a careful user would write it.

`python -m benchmarks.peers MODEL DATABASE body|metadata FEED...` goes from the feeds to stored rows.
"""

import pickle
import re
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from Sastrawi.Stemmer.StemmerFactory import StemmerFactory
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer

from ringkas.text.stopwords import STOPWORDS

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_WORD = re.compile(r"[^\W\d]+")


class _Words:
    to_words = _WORD.findall


class Peers:
    """PySastrawi behind a cache, sumy's LexRank, and a TF-IDF and LinearSVC pipeline over the stems."""

    def __init__(self, classifier: Any = None) -> None:
        self.stem = cache(StemmerFactory().create_stemmer().stem)
        self.lexrank = LexRankSummarizer(self.stem)
        self.lexrank.stop_words = STOPWORDS
        self.classifier = classifier

    def summarize(self, sentences: Sequence[str]) -> str:
        paragraph = Paragraph([Sentence(text, _Words) for text in sentences])
        return " ".join(map(str, self.lexrank(ObjectDocumentModel([paragraph]), 3)))

    def stems(self, text: str) -> str:
        return " ".join(self.stem(word) for word in _WORD.findall(text.lower()) if word not in STOPWORDS)

    def analyze(self, text: str, title: str) -> tuple[str, str]:
        topic = self.classifier.predict([self.stems(f"{title} {text}")])[0]
        return self.summarize([part for part in _SENTENCE_END.split(text) if part]), str(topic)


def train_classifier(rows: Sequence[dict[str, Any]]) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    stems = Peers().stems
    texts = [stems(f"{row['title']} {row['text']}") for row in rows]
    return make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC()).fit(
        texts, [row["topic"] for row in rows]
    )


def ingest(model: str, database: str, reading: str, *feeds: str) -> None:
    """One kept-alive connection, a commit for each feed, and no robots.txt, later pages or search index.

    With `metadata` it also stores each page's author, section and tags, as Ringkas does.
    """
    import feedparser
    import httpx
    import sqlalchemy as sa
    import trafilatura

    peers = Peers(pickle.loads(Path(model).read_bytes()))
    engine = sa.create_engine(f"sqlite:///{database}")
    columns = (
        sa.Column(name, sa.Text)
        for name in ("title", "published", "author", "section", "tags", "text", "summary", "topic")
    )
    articles = sa.Table("articles", sa.MetaData(), sa.Column("url", sa.Text, primary_key=True), *columns)
    articles.create(engine)
    with httpx.Client() as client:
        for feed in feeds:
            rows = []
            for entry in feedparser.parse(client.get(feed).content).entries:
                html = client.get(entry.link).text
                page = trafilatura.bare_extraction(
                    html, include_comments=False, with_metadata=reading == "metadata"
                )
                page = page or trafilatura.settings.Document()
                text = page.text or entry.summary
                summary, topic = peers.analyze(text, entry.title)
                row = {"url": entry.link, "title": entry.title, "published": entry.published}
                row |= {"author": page.author, "section": str(page.categories), "tags": str(page.tags)}
                rows.append(row | {"text": text, "summary": summary, "topic": topic})
            with engine.begin() as connection:
                connection.execute(articles.insert(), rows)


if __name__ == "__main__":
    ingest(*sys.argv[1:])
