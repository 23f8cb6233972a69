from ringkas.text.stopwords import STOPWORDS


def test_holds_function_words():
    assert {"yang", "dan", "di", "tersebut", "adalah", "tidak", "mereka", "karena"} <= STOPWORDS


def test_holds_no_word_that_can_carry_news():
    assert not {"naik", "turun", "masalah", "besar", "baru", "hari", "kerja", "jawab", "tinggi"} & STOPWORDS
