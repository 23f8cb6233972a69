import pytest

from workers.files.reading import read_records
from workers.files.records import BadRow


@pytest.fixture
def read(tmp_path):
    """Save a file and read it: the records, and the bad rows as (row, cause)."""

    def read(name, content=None, **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        found = list(read_records(path, **options))
        bad = [
            (row.row, row.cause + ("" if row.line in (None, row.row) else f" (line {row.line})"))
            for row in found
            if isinstance(row, BadRow)
        ]
        return [row for row in found if not isinstance(row, BadRow)], bad

    return read
