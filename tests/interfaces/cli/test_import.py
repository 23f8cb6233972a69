import csv
import json

import pytest

from tests.support.portal import made_up_text, status


def exported(cli):
    return [json.loads(line) for line in cli("export").stdout.splitlines()]


def write_csv(path, *rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([["Judul", "Isi Berita", "Tanggal", "Link"], *rows])
    return path


TEXT = " ".join(made_up_text(1))


def test_good_rows_go_in_once_and_bad_ones_are_listed(cli, database_url, tmp_path):
    cli.env["RINGKAS_DATABASE_URL"] = database_url
    file = write_csv(
        tmp_path / "berita.csv",
        [
            "Jembatan dibuka",
            TEXT,
            "Senin, 4 Desember 2023 20:01 WIB",
            "https://jatim.antaranews.com/berita/1/a",
        ],
        ["Tanggal salah", TEXT, "31/02/2023", ""],
        ["Tanpa tautan", TEXT, "04/12/2023", ""],
        ["Tautan kembar", "Isinya lain sama sekali.", "", "http://jatim.antaranews.com/berita/1/b"],
    )

    first, again = (cli.json("import", file, code=1) for _ in range(2))

    assert (first["added"], again["added"], again["known"]) == (2, 0, 2)
    assert [row["row"] for row in first["bad_rows"]] == [3, 5]
    linked, unlinked = exported(cli)
    assert (linked["source"], linked["region"]) == ("antara", "jatim")
    assert (linked["published_at"], unlinked["published_at"]) == (
        "2023-12-04T20:01:00+07:00",
        "2023-12-04T00:00:00+07:00",
    )
    assert linked["summary"] and linked["topic"]


def test_rows_that_all_link_to_the_front_page_stay_distinct(cli, tmp_path):
    rows = ([f"Berita {n}", " ".join(made_up_text(n)), "", "https://kabar.example/"] for n in range(3))

    assert cli.json("import", write_csv(tmp_path / "berita.csv", *rows))["added"] == 3


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
def test_an_export_imports_into_an_empty_database_as_the_same_articles(cli, portal, tmp_path, format):
    portal.add("=HYPERLINK(1) jembatan dibuka", tags=("jalan", "daerah"))
    portal.add(publisher="tribun", pages=2, summary=("Jembatan dibuka lagi.",))
    portal.add(video=True)
    cli.config.write_text("[fetch]\ndelay_seconds = 0\n" + portal.settings())
    cli("run", "--once")
    cli("export", "--output", f"all.{format}")
    assert cli.json("import", f"all.{format}")["added"] == 0
    original = exported(cli)

    cli.env["RINGKAS_DATABASE_URL"] = f"sqlite:///{tmp_path}/empty.db"
    cli("import", f"all.{format}")

    assert [row | {"story_id": 0} for row in exported(cli)] == [row | {"story_id": 0} for row in original]


def test_a_link_that_the_feeds_missed_is_fetched_and_stored_once(cli, portal):
    post, gone = portal.add(publisher="tribun", pages=2, feeds=[]), portal.add(feeds=[])
    portal.fault(gone.path, status(404))
    cli.config.write_text("[fetch]\ndelay_seconds = 0\n" + portal.settings("tribun"))

    assert "404" in cli("import", portal.link(post), portal.link(gone), code=1).stderr
    assert cli.json("import", portal.link(post))["known"] == 1
    portal.publish(post, "/rss")
    cli("run", "--once")

    (article,) = exported(cli)
    assert (article["source"], article["text"]) == ("tribun", "\n\n".join(post.paragraphs))


def test_a_file_completes_a_teaser(cli, portal, tmp_path):
    post = portal.add()
    portal.fault(post.path, status(403))
    cli.config.write_text("[fetch]\ndelay_seconds = 0\n" + portal.settings("antara"))
    cli("run", "--once")

    cli("import", write_csv(tmp_path / "berita.csv", [post.title, TEXT, "", portal.link(post)]))

    assert [(article["content"], article["text"]) for article in exported(cli)] == [("full", TEXT)]


def test_a_missing_file_is_refused_before_anything_is_stored(cli, tmp_path):
    good = write_csv(tmp_path / "berita.csv", ["Jembatan dibuka", TEXT, "", ""])

    assert "nowhere.csv" in cli("import", good, "nowhere.csv", code=2).stderr
    assert cli.json("status")["articles"] == 0


def test_a_month_first_file_stores_no_misread_date(cli, tmp_path):
    dates = ["12/04/2023", "12/25/2023", "01/01/2024"]
    file = write_csv(tmp_path / "berita.csv", *([f"Berita {date}", TEXT, date, ""] for date in dates))

    cli("import", file)

    assert [row["published_at"][:10] for row in exported(cli)] == ["2023-12-04", "2023-12-25", "2024-01-01"]


def test_a_corrected_file_corrects_dates_and_labels_and_spellings_are_one(cli, tmp_path):
    def row(number, date, label, source):
        return f"Berita {number},{date},{label},{source},Nasional,https://kabar.example/{number}\n"

    file, header = tmp_path / "berita.csv", "judul,tanggal,topik,sumber,wilayah,link\n"
    file.write_text(
        header + row(1, "2023-04-12", "ekonomi", "Kabar") + row(2, "2023-01-01", "Gaya Hidup", "KABAR")
    )
    cli("import", file)
    file.write_text(header + row(1, "2023-12-04", "POLITIK", "kabar"))
    cli("import", file)

    assert [(a["published_at"][:10], a["label"], a["source"], a["region"]) for a in exported(cli)] == [
        ("2023-12-04", "politik", "Kabar", None),
        ("2023-01-01", "gaya_hidup", "Kabar", None),
    ]
    assert [hit["id"] for hit in cli.json("search", "berita", "--since", "2023-12-04")] == [1]


def test_headlines_that_share_a_link_are_not_merged_in_silence(cli, tmp_path):
    file = tmp_path / "berita.csv"
    file.write_text(
        "judul,link\nBanjir melanda kota,https://k.example/a\nHarga cabai naik,https://k.example/a\n"
    )

    assert "same link" in cli("import", file, code=1).stderr


def test_a_list_of_links_is_not_an_article(cli, tmp_path):
    (tmp_path / "links.txt").write_text("https://k.example/a\nhttps://k.example/b\n")

    assert "only links" in cli("import", "links.txt", code=2).stderr
