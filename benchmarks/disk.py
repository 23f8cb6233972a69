"""The bytes that an article takes in each table of an SQLite store: `python -m benchmarks.disk`."""

import sqlite3
from contextlib import closing

from benchmarks.processes import measure, scratch
from training.corpora import folder

# A table's indexes count towards it.
_BY_TABLE = """
    SELECT coalesce(tbl_name, name), sum(pgsize) FROM dbstat LEFT JOIN sqlite_master USING (name)
    GROUP BY 1 ORDER BY 2 DESC LIMIT 15
"""


def main() -> None:
    with scratch() as cli:
        measure(cli, "import", folder() / "data" / "fortnight.jsonl.gz")
        path = cli.home / "ringkas.db"
        with closing(sqlite3.connect(path)) as store:
            count, length = store.execute("SELECT count(*), avg(length(text)) FROM bodies").fetchone()
            for table, size in store.execute(_BY_TABLE):
                print(f"{table:24} {size / count:6,.0f}")
        print(f"{'the whole file':24} {path.stat().st_size / count:6,.0f} for {length:,.0f} characters")


if __name__ == "__main__":
    main()
