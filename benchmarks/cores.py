"""`import` and `batch` in one process and on all cores, on an idle machine: `python -m benchmarks.cores`."""

import argparse
import json
from datetime import date, timedelta

from benchmarks.processes import level_the_field, measure, scratch
from benchmarks.sizes import many_articles

_A_DAY = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=20_000)
    count = parser.parse_args().articles
    level_the_field()
    with scratch() as cli:
        with (cli.home / "news.jsonl").open("w") as file:
            for n, (title, text) in enumerate(many_articles(count)):
                day = date(2025, 1, 1) + timedelta(n // _A_DAY)
                print(json.dumps({"title": title, "text": "\n".join(text), "date": str(day)}), file=file)
        for command in ["import", "news.jsonl"], ["batch", "--sentences", "2"]:
            costs = []
            for name, options in ("one", ["--processes", "1"]), ("all", []):
                cli.env["RINGKAS_DATABASE_URL"] = f"sqlite:///{cli.home}/{name}.db"
                costs.append(measure(cli, *command, *options))
            one, every = costs
            print(
                f"{command[0]:6} one process {one.seconds:.1f} s ({one.cpu_seconds:.1f} s of CPU), all cores "
                f"{every.seconds:.1f} s ({every.cpu_seconds:.1f} s): {one.seconds / every.seconds:.2f}x",
                flush=True,
            )


if __name__ == "__main__":
    main()
