"""What an import says about a file, and how importing it again mends the first attempt."""

import json

import pytest

from tests.support.portal import made_up_text

TEXTS = [" ".join(made_up_text(n)).replace('"', "") for n in range(3)]


def exported(cli, *fields):
    rows = map(json.loads, cli("export").stdout.splitlines())
    return [tuple(row[field] for field in fields) for row in rows]


@pytest.fixture
def file(tmp_path):
    rows = [
        f'Berita {n},"{text}",0{n + 1}/05/2024,https://kabar.example/{n},x' for n, text in enumerate(TEXTS)
    ]
    path = tmp_path / "kliping.csv"
    path.write_text("\n".join(["Judul,Narasi,Tanggal,Rujukan,Kode", *rows]))
    return path


def test_a_dry_run_names_each_column_and_stores_nothing(cli, file):
    done = cli("import", file, "--map", "text=Narasi", "--dry-run")

    assert "Read: 'Judul' as title, 'Narasi' as text, 'Tanggal' as published_at" in done.stderr
    assert "Not read: 'Rujukan', 'Kode'" in done.stderr
    assert "--map url=Rujukan" in done.stderr and "--date-order month-first" in done.stderr
    assert "3 readable" in done.stdout and cli.json("status")["articles"] == 0


def test_a_hint_is_printed_once(cli, file):
    message = cli("import", file, code=2).stderr

    assert message.count("say so with --map text=") == 1 and "rows 2-4" in message


def test_importing_again_with_other_options_mends_the_rows(cli, file, database_url):
    cli.env["RINGKAS_DATABASE_URL"] = database_url
    cli("import", file, "--map", "text=")
    cli.env["RINGKAS_TIMEZONE"] = "Asia/Makassar"

    again = cli.json(
        "import", file, "--map", "text=Narasi", "--source", "Kabar", "--date-order", "month-first"
    )
    linked = cli.json(
        "import", file, "--map", "text=Narasi", "--map", "url=Rujukan", "--map", "published_at="
    )

    assert [(done["added"], done["mended"]) for done in (again, linked)] == [(0, 3), (0, 3)]
    assert exported(cli, "text", "source", "published_at", "url") == [
        (text, "Kabar", f"2024-0{n + 1}-05T00:00:00+08:00", f"https://kabar.example/{n}")
        for n, text in enumerate(TEXTS)
    ]
    assert cli.json("search", "--source", "Kabar", "--since", "2024-02-01", "--count") == 2


def test_a_notice_that_recurs_on_another_day_is_another_article(cli, tmp_path):
    for day in 20, 21:
        (tmp_path / "a.csv").write_text(
            f"judul,isi,tanggal\nJadwal,Layanan buka pukul delapan.,2024-05-{day}\n"
        )
        assert cli.json("import", "a.csv")["added"] == 1


def test_an_export_of_cleaned_sentences_adds_nothing_to_its_own_store(cli, tmp_path):
    (tmp_path / "a.json").write_text(
        json.dumps({"title": "Jembatan", "text": f"Jakarta (ANTARA) - {TEXTS[0]}"})
    )
    cli("import", "a.json")
    sentences = [sentence["text"] for sentence in cli.json("show", 1)["sentences"]]
    row = {"id": 1, "source": "import", "title": "Jembatan", "confidence": 0.5, "sentences": sentences}
    (tmp_path / "study.json").write_text(json.dumps(row))

    done = cli.json("import", "study.json")

    assert (done["added"], done["known"], done["mended"], done["undated"]) == (0, 1, 0, 1)


def test_a_file_that_breaks_is_not_counted_as_one_row(cli, tmp_path):
    (tmp_path / "a.json").write_text('[{"text": "Satu dua."},\n{"text": oops},\n{"text": "Tiga."}]')

    done = cli("import", "a.json", code=1)

    assert "1 added, 0 already stored, 0 left out" in done.stdout and "not to their end: 1" in done.stdout


def test_undated_rows_are_found_by_search_but_are_not_news(cli, database_url, tmp_path):
    cli.env["RINGKAS_DATABASE_URL"] = database_url
    rows = [
        {"title": "Tanpa tanggal", "text": TEXTS[0]},
        {"title": "Lama", "text": "Cabai mahal.", "date": "2024-05-20"},
    ]
    (tmp_path / "a.json").write_text(json.dumps(rows))

    assert "1 undated" in cli("import", "a.json").stdout
    assert [story["headline"] for story in cli.json("stories")] == ["Lama"]
    assert "Tanpa tanggal" not in cli("digest").stdout
    assert (cli.json("search", "--count"), cli.json("search", "--dated", "--count")) == (2, 1)
