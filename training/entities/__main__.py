"""Trains the name tagger in about three minutes."""

import numpy as np

from ringkas.entities.model import SHIPPED
from ringkas.text.document import preprocess
from training.entities.augmentation import harvest_people
from training.entities.fitting import Trainer
from training.entities.knowledge import build_table
from training.entities.samples import model_labelled, news, public
from training.entities.self_training import Article, label
from training.entities.word_vectors import learn_vectors

_TEACHERS = 3


def read(rows: list[dict[str, str]]) -> list[Article]:
    documents = (preprocess(row["text"], row["title"]) for row in rows)
    return [
        (document.title.text if document.title else "", [sentence.text for sentence in document.sentences])
        for document in documents
    ]


def main() -> None:
    articles = read(news())
    # The damaged articles have lost words. They still show how a word is used.
    vectors = learn_vectors(sentences for _, sentences in [*articles, *read(news(damaged=True))])
    labelled = [model_labelled("train"), public("entities_news_train"), public("entities_nergrit")]
    people = harvest_people(sentence for _, sentences in articles for sentence in sentences)
    trainer = Trainer(*build_table(vectors), labelled, people)
    teachers = [trainer.teacher(seed) for seed in range(_TEACHERS)]
    trainer.student(label(articles, teachers, np.random.default_rng(0))).save(SHIPPED)
    print(f"Wrote {SHIPPED}")


main()
