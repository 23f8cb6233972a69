"""All articles here are fiction."""

import gzip

import pytest

ARTICLES = [
    ("Panen Kopi", 'Kopi dipanen; hasilnya naik.\n\n"Kami senang," kata Sari.'),
    ("Hujan", "Kafé tutup."),
]
BODY = '"Kopi dipanen; hasilnya naik.\n\n""Kami senang,"" kata Sari."'
CLEAN = f"judul,isi\nPanen Kopi,{BODY}\nHujan,Kafé tutup.\n"
SEMICOLONS = f"judul;isi\nPanen Kopi;{BODY}\nHujan;Kafé tutup.\n"

SAVED = {
    "clean.csv": CLEAN,
    "UPPER.CSV": CLEAN,
    "packed.csv.GZ": gzip.compress(CLEAN.encode()),
    "windows.csv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": SEMICOLONS,
    "declared.csv": "sep=;\r\n" + SEMICOLONS,
    "tabs.csv": f"judul\tisi\nPanen Kopi\t{BODY}\nHujan\tKafé tutup.",
    "titled.csv": f"Berita\nKliping, Desember 2023\n\n{SEMICOLONS}",
    "gaps.csv": f",,,\n, JUDUL ,,Isi_Berita*\n,Panen Kopi,, {BODY}\n,,,\n\n,Hujan ,,Kafé\xa0tutup.,,\n",
    "joined.csv": f"judul,isi\nPanen Kopi,{BODY}\n\ufeffIsi,Judul\nKafé tutup.,Hujan\n",
    "notes.csv": f"Judul:,Kliping\nDibuat,4 Des 2023\n\n{CLEAN}",
    "remarks.csv": CLEAN.replace("judul,isi", "Judul (wajib),Isi (teks)"),
    "nul.csv": CLEAN.replace("Hujan", "Hu\0jan"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, name):
    records, bad = read(name, SAVED[name])
    assert ([(record.title, record.text) for record in records], bad) == (ARTICLES, [])


def test_a_lone_column_keeps_its_commas(read):
    records, _ = read("a.csv", 'isi\nSatu, dua; tiga.\n"Empat, lima."\n')
    assert [record.text for record in records] == ["Satu, dua; tiga.", "Empat, lima."]


def test_a_quotation_may_open_a_cell_of_unquoted_tsv(read):
    records, bad = read("a.tsv", 'judul\tisi\nA\t"Siap," katanya.\nB\t"Belum selesai\nC\tTiga.\n')
    assert ([record.text for record in records], bad) == (['"Siap," katanya.', '"Belum selesai', "Tiga."], [])


def test_a_bad_row_is_named_by_spreadsheet_row_and_editor_line(read):
    records, bad = read("a.csv", 'sep=,\njudul,isi\nA,"Satu.\nDua."\nB,Tiga, empat.\nC\nD,Lima.\n')
    assert [(record.row, record.title) for record in records] == [(2, "A"), (5, "D")]
    assert bad[0] == (
        3,
        "the row has 3 cells and the header 2; put quotes around a cell that holds ',' (line 5)",
    )
    assert bad[1][0] == 4 and "cut short" in bad[1][1]


@pytest.mark.parametrize(
    ("rows", "titles", "causes"),
    [
        ('A,"Satu\nB,Dua\nC,"Tiga"\nD,Empat', "CD", ["a quote is not closed; lines 2 to 3 were left out"]),
        ('A,"Satu\nB,"Dua\nlagi, ya"\nC,Tiga', "BC", ["a quote is not closed"]),
        ('A,Satu\nB,"Dua\nC,Tiga', "A", ["a quote is not closed; lines 3 to 4 were left out"]),
        (
            'A,"Kata "ya" itu\nlalu, pergi\npulang"\nB,Dua',
            "B",
            ["for a quote in a cell); lines 2 to 4 were left out"],
        ),
        ('A,"TV 32" baru"\nB,Dua\nC,"TV 40" baru"\nD,Empat', "BD", ["is not closed", "is not closed"]),
    ],
)
def test_broken_quotes_neither_swallow_rows_silently_nor_make_rows_of_pieces(read, rows, titles, causes):
    records, bad = read("a.csv", f"judul,isi\n{rows}\n")
    assert "".join(record.title for record in records) == titles
    assert all(cause.endswith(wanted) for (_, cause), wanted in zip(bad, causes, strict=True))


def test_an_unquoted_line_break_does_not_make_two_articles(read):
    records, bad = read("a.csv", "judul,isi,tanggal\nA,Satu.\nDua.,4 Des 2023\nB,Tiga.,4 Des 2023\n")
    assert ([record.title for record in records], [row for row, _ in bad]) == (["B"], [2, 3])


def test_an_article_above_the_header_is_not_dropped_as_a_note(read):
    records, bad = read("a.csv", f"A,{'kata ' * 30}\njudul,isi\nB,Dua.\n")
    assert (len(records), bad) == (1, [(1, "the row stands above the header")])


def test_another_encoding_is_named_by_its_words_and_read_with_the_option(read):
    records, [(row, cause)] = read("a.csv", CLEAN.encode("cp1252"))
    assert (
        (len(records), row) == (1, 3)
        and "Hujan,Kaf'; save the file as UTF-8" in cause
        and "--encoding" in cause
    )
    for encoding in ("utf-16", "utf-16-le"):
        records, [(_, cause)] = read("a.csv", CLEAN.encode(encoding))
        assert not records and "--encoding" in cause
    records, [(_, cause)] = read("a.csv", "judul,isi\nA,Satu.".encode("utf-16-le"))
    assert not records and r"found 'j\x00u" in cause
    for encoding in ("cp1252", "utf-16"):
        assert read("a.csv", CLEAN.encode(encoding), encoding=encoding)[0][1].text == "Kafé tutup."


def test_cells_are_read_up_to_the_limit(read):
    records, bad = read("a.csv", f"judul,isi\nA,{'a' * 1_000_000}\nB,{'b' * 1_000_001}\nC,Tiga.\n")
    assert [len(record.text) for record in records] == [1_000_000, 5]
    assert bad == [(3, "a cell is longer than 1,000,000 characters")]


def test_an_endless_row_stops_the_file_and_keeps_the_rows_before(read):
    records, [(row, cause)] = read("a.csv", 'judul,isi\nA,Satu.\nB,"' + "kata, kata\n" * 400_000)
    assert (len(records), row) == (1, None) and "line 3 is longer than 4,000,000" in cause


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        (
            "nomor,narasi\n1,Satu.\n",
            "found 'nomor', 'narasi'); add a header row, or name the column with --map",
        ),
        ("judul,isi,konten\nA,Satu.,Dua.\n", "the columns 'isi', 'konten' could each be the text"),
        ("Panen,Berita,Kopi naik.\nHujan,Berita,Jalan basah.\n", "no header names the text"),
        ("judul,isi,judul\nA,Satu.,B\n", "could each be the title"),
    ],
)
def test_a_file_that_cannot_be_read_one_way_gives_one_message(read, content, cause):
    records, [(row, message)] = read("a.csv", content)
    assert (records, row) == ([], None) and cause in message
