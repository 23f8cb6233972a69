"""The package as a stranger gets it, and the shape of the tree."""

import ast
import json
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from tests.support.services import free_port, wait_until

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "ringkas": set(),
    "scraper": {"ringkas"},
    "storage": {"ringkas"},
    "workers": {"ringkas", "scraper", "storage"},
    "interfaces": {"ringkas", "scraper", "storage", "workers"},
}


def imports(package):
    for file in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom | ast.Import):
                module = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
                yield file.relative_to(ROOT), module.partition(".")[0], {alias.name for alias in node.names}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    forbidden = {*MAY_IMPORT, "tests", "training", "benchmarks"} - MAY_IMPORT[package] - {package}

    assert [(file, module) for file, module, _ in imports(package) if module in forbidden] == []


@pytest.mark.parametrize("package", sorted(MAY_IMPORT.keys() - {"storage"}))
def test_only_storage_writes_sql(package):
    uses = [(file, names) for file, module, names in imports(package) if module == "sqlalchemy"]

    assert [(file, names) for file, names in uses if names != {"Connection"}] == []


def test_no_modules_import_each_other_in_a_circle():
    graph = {}
    for file in (file for package in MAY_IMPORT for file in (ROOT / package).rglob("*.py")):
        name = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        nodes = [node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.ImportFrom)]
        graph[name] = {node.module for node in nodes}
        graph[name] |= {f"{node.module}.{alias.name}" for node in nodes for alias in node.names}

    TopologicalSorter(graph).prepare()  # raises CycleError, naming the modules


def test_queries_do_not_ask_which_database_they_run_on():
    asking = {
        file.parent.name + "/" + file.name
        for file in (ROOT / "storage").rglob("*.py")
        if "versions" not in file.parts and b"dialect.name" in file.read_bytes()
    }

    assert asking == {"dialects/__init__.py", "dialects/compression.py", "search/fulltext.py"}


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import ringkas; ringkas.stem('membaca')", "numpy"),
        (
            "import ringkas; ringkas.analyze('Harga naik.')",
            "sqlalchemy scipy sklearn scraper storage workers",
        ),
        ("from interfaces.cli.main import build_app; build_app()", "numpy sqlalchemy pydantic rich celery"),
    ],
)
def test_heavy_libraries_load_only_where_they_are_used(code, unwanted):
    line = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]

    assert set(subprocess.check_output(line, text=True).split()) & set(unwanted.split()) == set()


@pytest.mark.slow
def test_the_wheel_installs_outside_the_checkout_and_runs(cli, portal, broker, tmp_path):
    if not shutil.which("uv"):
        pytest.skip("uv is not installed")
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    shipped = {file for package in MAY_IMPORT for file in (ROOT / package).rglob("*") if file.is_file()}
    wanted = {str(file.relative_to(ROOT)) for file in shipped if "__pycache__" not in file.parts}
    assert wanted <= set(zipfile.ZipFile(wheel).namelist())
    cli.python = tmp_path / "venv/bin/python"
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, tmp_path / "venv"], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", cli.python, wheel], check=True)
    portal.add()
    cli.config.write_text("[fetch]\ndelay_seconds = 0\n" + portal.settings("antara"))

    assert b"fiction" in subprocess.check_output([cli.python.with_name("ringkas"), "demo"], cwd=tmp_path)
    assert cli.json("run", "--once")["analysed"] == 1
    cli.env["RINGKAS_BROKER_URL"] = broker.url
    cli.start("worker", "--concurrency", 1)
    assert cli.json("batch", "--method", "lead")["done"] == 1
    cli.start("serve", "--port", port := free_port())

    def get(path):
        try:
            return urllib.request.urlopen(f"http://127.0.0.1:{port}{path}").read()
        except OSError:
            return None

    assert b"Jembatan" in wait_until(lambda: get("/"), what="the page")
    assert "Jembatan" in str(json.loads(get("/api/articles?q=jembatan")))
