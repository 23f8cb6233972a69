"""Headlines, reprints, summaries and rising terms. All reports here are fiction."""

from ringkas.stories.headlines import most_telling
from ringkas.stories.progress import with_latest_figure
from ringkas.stories.reprints import find_originals, fingerprint
from ringkas.stories.rising import find_rising
from ringkas.stories.summary import summarize_reports
from ringkas.text.document import preprocess
from ringkas.text.sentences import split_sentences
from tests.support.events import FERRY, REPRINT


def summary(texts, headline=FERRY[0]["title"], sentences=3):
    reports = {number: split_sentences(text) for number, text in enumerate(texts)}
    return [(one.article_id, one.sentence.text) for one in summarize_reports(reports, headline, sentences)]


def test_the_headline_is_a_typical_one_that_gives_the_news():
    titles = [
        None,
        "Feri terbakar di Selat Rupat",
        "Nakhoda menangis",
        "Feri Terbakar di Selat Rupat, Ini Sebabnya!",
    ]
    assert most_telling(titles) == 1
    assert most_telling([None]) == 0


def test_the_highest_toll_is_the_headline_unless_it_recalls_another_disaster():
    titles = [
        "Gempa Guncang Pulau Merbuk, Bangunan Rusak",
        "Gempa Guncang Pulau Merbuk, 14 Orang Tewas",
        "Korban Meninggal Gempa Merbuk Bertambah Jadi 38 Orang",
        "Gempa Guncang Pulau Merbuk, 2 Warga Meninggal dan Bangunan Rusak",
        "Gempa Merbuk Terparah Terjadi pada 1992, 90 Orang Tewas",
        "Gempa Terkuat yang Pernah Tercatat Tewaskan 1.117 Orang",
    ]
    assert most_telling(titles) == 2
    assert most_telling([titles[0], titles[0], titles[5]]) == 1


def test_a_sentence_that_sells_is_left_out():
    texts = [FERRY[0]["text"], "Simak kronologi feri Camar Lestari dan tarif tiket penyeberangan Dumai."]
    assert {number for number, _ in summary(texts, sentences=5)} == {0}


def test_a_phrase_that_is_scattered_over_many_stories_is_not_rising():
    usual = [f"Presiden meninjau proyek {n}" for n in range(100)]
    now = usual[:20] + [f"Kopi luwak, {n}" for n in range(9)]
    assert [one.term for one in find_rising(now, usual, stories=[*range(20), *[20] * 9])] == ["Kopi luwak"]
    assert find_rising(now, usual, stories=range(29)) == []


def test_a_reprint_may_have_another_headline_and_small_changes_but_a_rewrite_is_none():
    reports = [FERRY[1], FERRY[0], FERRY[2], REPRINT, REPRINT]
    prints = [fingerprint(preprocess(one["text"], one["title"])) for one in reports]
    assert find_originals(prints) == [None, None, None, 1, 1]
    assert find_originals([[], []]) == [None, None]


def test_a_summary_opens_with_what_the_headline_says_and_cites_each_sentence():
    texts = [one["text"] for one in FERRY]
    picked = summary(texts, FERRY[2]["title"])
    assert picked[0][1].startswith("KNKT mengirim")
    assert len({number for number, _ in picked}) > 1
    assert all(text in texts[number] for number, text in picked)


def test_a_summary_is_short_rather_than_repetitive():
    texts = [
        "Feri Camar Lestari terbakar di Selat Rupat.",
        "Kebakaran melanda feri Camar Lestari di Selat Rupat.",
        "Di Selat Rupat, feri Camar Lestari terbakar.",
    ]
    assert len(summary(texts)) == 1


def test_cut_teasers_and_sentences_that_lean_on_others_are_passed_over():
    texts = [
        "Tim SAR menyisir Selat Rupat untuk mencari penumpang feri yang ...",
        "Feri Camar Lestari terbakar. Namun, feri di Selat Rupat tetap berlayar membawa penumpang.",
    ]
    assert summary(texts) == [(1, "Feri Camar Lestari terbakar.")]
    assert summary(texts[:1]) == [(0, texts[0])]
    assert summary([""]) == []


def test_a_rising_name_is_given_once_and_as_written():
    usual = [f"Presiden meninjau proyek {n}" for n in range(100)]
    ferry = [f"Feri Camar Lestari {verb}" for verb in ("terbakar", "ditarik", "diperiksa", "dijual")] * 2
    lyrics = [f"Lirik lagu Senja {n}" for n in range(20)]
    (term,) = find_rising(usual[:20] + ferry + lyrics, usual)
    assert (term.term, term.articles, term.expected) == ("Feri Camar Lestari", 8, 0)
    assert find_rising(ferry, []) == []


def test_a_rising_term_is_a_whole_name_or_a_noun_phrase_and_never_a_lone_word():
    usual = [f"Presiden meninjau proyek {n}" for n in range(100)]
    forms = (
        "Dukung, {}",
        "Dicabut, {}",
        "Pulau, {}",
        "Izin Tambang Dibekukan, {}",
        "Nusa Merbuk Diguncang, {}",
    )
    now = [form.format(n) for form in (*forms, "Kejora Menang, {}") for n in range(9)]
    rising = find_rising(usual[:20] + now, usual, names=["Nusa Merbuk", "Merbuk", "Kejora"])
    assert {one.term for one in rising} == {"Izin Tambang", "Nusa Merbuk", "Kejora"}


def test_the_final_score_is_the_headline_however_many_previews_there_were():
    result = "Persimer Kalah 0-4 dari Kejora"
    titles = ["Daftar Susunan Pemain Persimer vs Kejora", "Prediksi Persimer vs Kejora: 1-1"] * 4
    titles += [
        result,
        "Babak Pertama: Persimer Tertinggal 0-2 dari Kejora",
        "Kejora Unggul 3-0 atas Persimer",
    ]
    assert titles[most_telling(titles)] == result
    assert with_latest_figure(["Laga Persimer vs Kejora Ditunda ke 1-2 Juni"]) == []


def test_a_preview_is_the_headline_only_until_the_outcome_is_reported():
    titles = ["Bupati Merbuk Akan Lantik Camat Baru", "Bupati Merbuk Akan Lantik Camat Baru Besok"]
    assert most_telling(titles) in (0, 1)
    assert most_telling([*titles, "Camat Baru Dilantik Bupati Merbuk"]) == 2


def test_an_exception_does_not_head_the_story_or_open_its_summary():
    spared = "Izin Tambang Nikel Pulau Merbuk Tak Dicabut"
    titles = ["Pemerintah Cabut Izin Tambang", spared, spared, "Empat Izin Tambang Merbuk Dicabut"]
    headline = titles[most_telling(titles)]
    assert "Tak" not in headline
    texts = ["Pemerintah mencabut empat izin pada Selasa.", "Izin tambang Merbuk milik Kejora tidak dicabut."]
    assert summary(texts, headline)[0][0] == 0


def test_a_summary_has_no_interim_score_or_toll():
    texts = ["Persimer tertinggal 0-2 dari Kejora saat jeda.", "Tuan rumah akhirnya menang 4-0 di kandang."]
    assert summary(texts, "Persimer Kalah 0-4 dari Kejora") == [(1, texts[1])]
    texts = ["Sebanyak 3 orang tewas akibat gempa di Pulau Merbuk.", "Petugas mendata 38 korban meninggal."]
    assert summary(texts, "Gempa Pulau Merbuk, 38 Orang Tewas") == [(1, texts[1])]
