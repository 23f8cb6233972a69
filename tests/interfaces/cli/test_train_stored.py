import json

from tests.support.store import add_articles, context_for

NEWS = {
    "Superskor": "Penyerang itu mencetak gol ke gawang lawan pada babak kedua pertandingan {}.",
    "Bisnis": "Harga saham bank itu naik setelah laba kuartal {} diumumkan kepada investor.",
}


def test_a_model_trained_on_stored_sections_can_take_over_the_pipeline(cli):
    context = context_for(cli.env["RINGKAS_DATABASE_URL"])
    add_articles(
        context, *({"text": text.format(n), "section": name} for name, text in NEWS.items() for n in range(6))
    )

    assert "no stored article" in cli("train", "--stored", "--by", "labels", "-o", "own.npz", code=2).stderr
    assert cli.json("train", "--stored", "-o", "own.npz")["topics"] == ["ekonomi", "olahraga"]
    assert cli.json("train", "--stored", "--by", "sections", "-o", "own.npz")["topics"] == [
        "bisnis",
        "superskor",
    ]

    cli.config.write_text('sources = []\n[analysis]\ntopic_model = "own.npz"\n')
    assert cli.json("batch", "--outdated")["done"] == 12
    exported = map(json.loads, cli("export").stdout.splitlines())
    assert {(row["section"], row["topic"]) for row in exported} == {(name, name.lower()) for name in NEWS}


def test_train_needs_a_file_or_the_store(cli):
    assert "--stored" in cli("train", "-o", "own.npz", code=2).stderr
