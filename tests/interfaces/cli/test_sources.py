def test_a_built_in_publisher_is_off_until_it_is_added(cli):
    assert "cnnindonesia.com" in cli("sources").stdout.partition("Built in, and off")[2]

    assert "Added kompas, cnnindonesia" in cli("sources", "add", "Kompas", "CNN Indonesia").stdout

    assert [one["name"] for one in cli.json("sources")] == ["kompas", "cnnindonesia"]
    assert "cnnindonesia" not in cli("sources").stdout.partition("Built in, and off")[2]
    assert "Already followed" in cli("sources", "add", "kompas").stdout
