"""The shipped model. The sample texts are fiction."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.document import PROFILES, preprocess
from ringkas.topics.classifier import SHIPPED, classify, classify_document, load_model
from ringkas.topics.options import OTHER
from ringkas.topics.taxonomy import TOPICS, display_name, iptc_code

COURT = "Jaksa menuntut terdakwa kasus korupsi dana desa dengan hukuman enam tahun penjara."
SAMPLES = {
    "politik": "Tiga partai sepakat berkoalisi dan mengusung calon gubernur dalam pilkada tahun depan.",
    "hukum": COURT,
    "ekonomi": "Inflasi melambat setelah harga beras turun, sementara rupiah dan saham menguat.",
    "olahraga": "Gol penyerang muda itu membawa timnya ke puncak klasemen liga.",
    "edukasi": "Para guru menyiapkan kurikulum baru agar siswa lebih senang belajar di sekolah.",
    "teknologi": "Ponsel baru itu memakai prosesor yang lebih cepat dan aplikasi kamera pintar.",
    "sains": "Para astronom menemukan planet yang mengorbit bintang jauh dengan teleskop antariksa.",
    "hiburan": "Penyanyi itu merilis album baru dan membintangi sebuah film drama.",
    "kesehatan": "Dokter meminta pasien diabetes mengenali gejala dan minum obat dengan teratur.",
    "otomotif": "Mobil SUV itu dijual dengan mesin hybrid dan transmisi otomatis di semua dealer.",
    "internasional": "Rusia dan Ukraina saling meluncurkan rudal meski PBB menyerukan gencatan senjata.",
    "gaya_hidup": "Wisatawan bisa mencicipi kuliner khas sambil menikmati liburan di tepi pantai.",
    "bencana": "Banjir setinggi satu meter merendam ratusan rumah, dan warga mengungsi ke balai desa.",
    "cuaca": "Prakiraan cuaca besok: cerah berawan pada pagi hari dan hujan ringan pada sore hari.",
    "lingkungan": "Sampah plastik dan limbah mencemari sungai serta merusak hutan mangrove.",
    "agama": "Jemaah haji kloter pertama menunaikan ibadah wukuf dan berdoa di Arafah.",
    "sosial": "Dinas sosial menyalurkan bansos kepada lansia miskin dan penyandang disabilitas.",
    "budaya": "Warga adat melestarikan tradisi wayang dan tari warisan leluhur di keraton.",
}


@pytest.mark.parametrize("topic", SAMPLES)
def test_a_clear_sentence_gets_its_topic(topic):
    result = classify(SAMPLES[topic])
    assert result.topic == topic
    assert result.confidence == result.probabilities[topic] > 0.6


def test_the_shipped_model_is_small_and_knows_the_topics_that_have_names():
    assert set(load_model().topics) == set(SAMPLES) == TOPICS.keys() - {OTHER}
    assert SHIPPED.stat().st_size < 2_000_000


def test_the_shipped_vocabulary_is_single_words_in_alphabetical_order():
    terms = list(load_model().columns)
    assert terms == sorted(terms)
    assert not any(" " in term for term in terms)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "yang dan di itu",
        "12 345 6789",
        "The coach said that the football team would play the final match of the league on Monday.",
    ],
)
def test_text_that_the_model_cannot_read_is_lainnya_with_no_confidence(text):
    result = classify(text)
    assert (result.topic, result.confidence, result.second_topic) == (OTHER, 0, None)


def test_an_article_on_two_subjects_gets_a_second_topic():
    result = classify("Polisi menangkap aktor film itu sebagai tersangka.")
    assert {result.topic, result.second_topic} == {"hukum", "hiburan"}
    assert classify(COURT).second_topic is None


def test_a_topic_has_display_names_and_an_iptc_code_unless_it_is_the_users_own():
    assert [display_name("gaya_hidup", language) for language in ("en", "id")] == ["Lifestyle", "Gaya hidup"]
    assert iptc_code("bencana") == "medtop:03000000"
    assert (display_name("kelautan"), iptc_code("kelautan"), iptc_code(OTHER)) == ("kelautan", None, None)


def test_the_evidence_is_the_articles_telling_words():
    assert {"jaksa", "terdakwa"} <= set(classify(COURT).evidence)
    assert "banjir" in classify("Banjir merendam ratusan rumah warga di tiga desa.").evidence


def test_a_headline_alone_is_enough():
    assert classify("", title="Timnas Menang Dua Gol di Laga Final").topic == "olahraga"


def test_the_title_weighs_more_than_the_same_words_at_the_end():
    body, words = f"{SAMPLES['ekonomi']} " * 4, "Pelatih dan atlet bertanding."
    above, below = classify(body, title=words), classify(body + words)
    assert above.probabilities["olahraga"] > below.probabilities["olahraga"]


def test_the_profile_that_prepared_the_document_does_not_matter():
    results = [
        classify_document(preprocess(COURT, None, profile), load_model()) for profile in PROFILES.values()
    ]
    assert all(result == results[0] for result in results)


@given(st.lists(st.sampled_from(" ".join(SAMPLES.values()).split()) | st.text(max_size=8), max_size=30))
def test_any_text_gets_probabilities_that_sum_to_one(words):
    result = classify(" ".join(words))
    assert tuple(result.probabilities) == load_model().topics
    assert sum(result.probabilities.values()) == pytest.approx(1)
    assert min(result.probabilities.values()) >= 0
    assert result.confidence == result.probabilities.get(result.topic, 0)
    ranked = sorted(result.probabilities, key=result.probabilities.get, reverse=True)
    assert result.topic in (ranked[0], OTHER)
    assert result.second_topic in (ranked[1], None)


def test_classifying_needs_neither_scipy_nor_scikit_learn():
    script = (
        "import sys; from ringkas.topics.classifier import classify; classify('harga saham naik');"
        "print(sorted({'scipy', 'sklearn'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
