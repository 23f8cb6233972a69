import pytest

from ringkas.errors import InputError, NotFoundError
from storage.studies.articles import load_article
from storage.studies.corrections import correct_topic, corrections_of, topic_choices, undo_correction
from tests.support.evaluation import ARTICLE, RICE, ask, change, revise
from tests.support.store import add_articles


def test_corrections_are_recorded_and_undone_one_by_one(context):
    [article] = add_articles(context, ARTICLE | {"label": "Pangan"})
    assert change(context, correct_topic, article, "Ani", "Gaya Hidup") == "gaya_hidup"
    change(context, correct_topic, article, "Budi", "lainnya")
    change(context, correct_topic, article, "budi", "lainnya")  # a form sent twice
    revise(context, article, RICE[1:])
    assert ask(context, load_article, article).label == "lainnya"

    budi, ani = (one.id for one in ask(context, corrections_of, article))
    for _ in range(2):  # clicked twice
        change(context, undo_correction, article, budi)
    assert ask(context, load_article, article).label == "gaya_hidup"
    history = [
        (one.respondent, one.label, bool(one.undone_at)) for one in ask(context, corrections_of, article)
    ]
    assert history == [("Budi", "lainnya", True), ("Ani", "gaya_hidup", False)]
    change(context, undo_correction, article, ani)
    assert ask(context, load_article, article).label == "Pangan"
    with pytest.raises(NotFoundError, match="no topic correction"):
        change(context, undo_correction, article, 99)


def test_undoing_an_earlier_correction_leaves_the_later_one_and_is_final(context):
    [article] = add_articles(context, ARTICLE | {"label": "Pangan"})
    change(context, correct_topic, article, "Ani", "hukum")
    change(context, correct_topic, article, "Budi", "politik")
    budi, ani = (one.id for one in ask(context, corrections_of, article))

    change(context, undo_correction, article, ani)
    assert ask(context, load_article, article).label == "politik"
    change(context, undo_correction, article, budi)
    assert ask(context, load_article, article).label == "Pangan"


def test_a_label_must_be_one_of_the_models_topics(context):
    [article] = add_articles(context, ARTICLE)
    [waiting] = add_articles(context, ARTICLE, analyse=False)
    assert ask(context, topic_choices, article)[-2:] == ["teknologi", "lainnya"]
    for topic in ("", "kelautan"):
        with pytest.raises(InputError, match="choose from agama"):
            change(context, correct_topic, article, "Ani", topic)
    with pytest.raises(InputError, match="no topic yet"):
        change(context, correct_topic, waiting, "Ani", "hukum")
    assert ask(context, load_article, article).label is None
