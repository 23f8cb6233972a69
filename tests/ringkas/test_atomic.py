import os

import pytest

from ringkas.atomic import replacing


def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(tmp_path):
    (tmp_path / "all.csv").write_text("earlier")

    with pytest.raises(OSError, match="full"), replacing(tmp_path / "all.csv") as partial:
        partial.write_text("half")
        raise OSError("the disk is full")

    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("all.csv", "earlier")]


def test_what_a_killed_writer_left_is_cleared_but_not_a_living_writers(tmp_path):
    (tmp_path / ".ringkas-partial-killed").mkdir()
    os.utime(tmp_path / ".ringkas-partial-killed", (0, 0))

    with replacing(tmp_path / "a.csv") as first, replacing(tmp_path / "b.csv") as second:
        first.touch()
        second.touch()

    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.csv", "b.csv"]
