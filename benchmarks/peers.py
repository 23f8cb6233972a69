"""What a user would otherwise assemble, written as a careful user would write it.

`python -m benchmarks.peers MODELS DATABASE body|metadata FEED...` goes from the feeds to stored rows.
MODELS is a folder that `benchmarks.peer_training` filled.
"""

import json
import pickle
import re
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pycrfsuite
from Sastrawi.Stemmer.StemmerFactory import StemmerFactory
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer

from ringkas.text.stopwords import STOPWORDS

TOKEN = re.compile(r"\w+(?:[-.']\w+)*|\S")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_WORD = re.compile(r"[^\W\d]+")
_QUOTATION = re.compile(r'["“]([^"“”]{20,})["”] ?(?:(?:kata|ujar|ucap|tutur|jelas|ungkap) ([A-Z]\w+))?')


class _Words:
    to_words = _WORD.findall


def new_stemmer() -> Callable[[str], str]:
    return cache(StemmerFactory().create_stemmer().stem)


def stems(text: str, stem: Callable[[str], str]) -> str:
    return " ".join(stem(word) for word in _WORD.findall(text.lower()) if word not in STOPWORDS)


def token_features(tokens: Sequence[str]) -> list[list[str]]:
    """The usual features of a CRF tagger: a word, its endings and shape, and the words on either side."""
    shapes = [
        [f"word={token.lower()}", f"upper={token.isupper()}", f"title={token.istitle()}"] for token in tokens
    ]
    return [
        [
            "bias",
            *shapes[n],
            f"last3={token[-3:]}",
            f"last2={token[-2:]}",
            f"digit={token.isdigit()}",
            *([f"-1:{one}" for one in shapes[n - 1]] if n else ["first"]),
            *([f"+1:{one}" for one in shapes[n + 1]] if n + 1 < len(tokens) else ["last"]),
        ]
        for n, token in enumerate(tokens)
    ]


class Peers:
    """PySastrawi behind a cache, sumy's LexRank, CRFsuite for names, and a pattern for quotations.

    Topic and tone are each TF-IDF and a linear model, over stems that are found once for both.
    """

    def __init__(self, models: Path | None = None) -> None:
        self.stem = new_stemmer()
        self.lexrank = LexRankSummarizer(self.stem)
        self.lexrank.stop_words = STOPWORDS
        if models:
            self.topics, self.tones = pickle.loads((models / "classifiers.pickle").read_bytes())
            self.tagger = pycrfsuite.Tagger()
            self.tagger.open(str(models / "names.crfsuite"))

    def summarize(self, sentences: Sequence[str]) -> str:
        paragraph = Paragraph([Sentence(text, _Words) for text in sentences])
        return " ".join(map(str, self.lexrank(ObjectDocumentModel([paragraph]), 3)))

    def names(self, sentence: str) -> list[list[str]]:
        """Each name's kind, followed by its words."""
        tokens = TOKEN.findall(sentence)
        found: list[list[str]] = []
        for token, tag in zip(tokens, self.tagger.tag(token_features(tokens)), strict=True):
            if tag[0] == "I" and found:
                found[-1].append(token)
            elif tag != "O":
                found.append([tag[2:], token])
        return found

    def analyze(self, text: str, title: str) -> dict[str, Any]:
        sentences = [part for part in _SENTENCE_END.split(text) if part]
        stemmed = [stems(f"{title} {text}", self.stem)]
        return {
            "summary": self.summarize(sentences),
            "topic": str(self.topics.predict(stemmed)[0]),
            "tone": str(self.tones.predict(stemmed)[0]),
            "names": json.dumps([name for sentence in (title, *sentences) for name in self.names(sentence)]),
            "quotations": json.dumps(_QUOTATION.findall(text)),
        }


def ingest(models: str, database: str, reading: str, *feeds: str) -> None:
    """One kept-alive connection, a commit for each feed, and no robots.txt, later pages or search index.

    With `metadata` it also stores each page's author, section and tags, as Ringkas does.
    """
    import feedparser
    import httpx
    import sqlalchemy as sa
    import trafilatura

    peers = Peers(Path(models))
    engine = sa.create_engine(f"sqlite:///{database}")
    names = "title published author section tags text summary topic tone names quotations"
    columns = (sa.Column(name, sa.Text) for name in names.split())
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
                row = {"url": entry.link, "title": entry.title, "published": entry.published}
                row |= {"author": page.author, "section": str(page.categories), "tags": str(page.tags)}
                rows.append(row | {"text": text} | peers.analyze(text, entry.title))
            with engine.begin() as connection:
                connection.execute(articles.insert(), rows)


if __name__ == "__main__":
    ingest(*sys.argv[1:])
